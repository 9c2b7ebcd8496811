// Underfoot: where a body can stand, how it gets there, what it can see and what is near.
// This file is generated from the library's source. Licence: MIT OR Apache-2.0.
//
// Errors    A function that returns UfError returns UF_OK or else changes nothing, and
//           uf_last_error() then says why. "No path" and "no hit" are answers, not errors.
// Handles   A function with a `UfThing **` makes one, or sets it to NULL if it fails. Give each to
//           uf_free() once. A handle that is NULL or of another type is an error.
// Pointers  No pointer is kept after a call. Strings are UTF-8, and end with a 0.
// Lists     A function that ends with (items, capacity, count) writes the items that fit, and sets
//           *count to how many there are in all. If that is more than `capacity` it returns
//           UF_ERROR_SHORT_BUFFER, so (NULL, 0, &count) asks for the size. A string's count includes
//           its 0, and one that does not fit is left empty.
// Options   A struct that starts with `struct_size` holds options, and NULL stands for the defaults.
//           Fill it with its init function, and then set fields. Later releases add fields only at
//           the end, and a program that was built with this header goes on working with them.
//           Other structs never change: more comes by new functions.
// Enums     Later releases may add values.
// Threads   Any thread may use or free any handle. Any number of calls may read one at once. A call
//           that changes one needs it alone, and a clash returns UF_ERROR_BUSY at once. A UfWorld
//           may also be read while it is changed, but a UfEdit serves one call at a time, even to
//           read. Never free a handle that a call is using.

#ifndef UNDERFOOT_H
#define UNDERFOOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The code of a call that succeeded. It is 0.
#define UF_OK UF_ERROR_NONE

// Layer 0, where things are unless told otherwise, and every layer.
#define UF_LAYERS_DEFAULT 1u
#define UF_LAYERS_ALL 0xffffffffu

// Why a call was refused.
enum UfError
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It was not: the call succeeded.
  UF_ERROR_NONE,
  // An argument is not usable: NaN, a negative radius, a null pointer, an index past the end.
  UF_ERROR_INVALID_INPUT,
  // An id or a name refers to nothing, or to something that was removed.
  UF_ERROR_NOT_FOUND,
  // The request is past a stated limit of size, range or memory.
  UF_ERROR_TOO_LARGE,
  // Stored data is damaged or cut short.
  UF_ERROR_CORRUPT,
  // Data or options are from a later version, or use something that is not read.
  UF_ERROR_UNSUPPORTED,
  // The progress callback asked to stop.
  UF_ERROR_CANCELLED,
  // The operating system refused a read or a write.
  UF_ERROR_IO,
  // A ray, a sight line or a height depends on a sector that is not loaded.
  UF_ERROR_NOT_LOADED,
  // The answer is longer than its buffer. The count says how long.
  UF_ERROR_SHORT_BUFFER,
  // Another call is using an object that this one would change, or changing one that it would use.
  UF_ERROR_BUSY,
  // A fault in the library. An object that the call was changing can now only be freed.
  UF_ERROR_PANIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfError UfError;
#else
typedef uint32_t UfError;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How hexes lie on the ground plan.
enum UfHexStyle
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Corners point along Z.
  UF_HEX_STYLE_POINTY,
  // Corners point along X.
  UF_HEX_STYLE_FLAT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfHexStyle UfHexStyle;
#else
typedef uint32_t UfHexStyle;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which rows or columns of a rectangle of hexes are pushed on by half a hex.
enum UfHexOffset
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Pointy hexes, with odd rows pushed toward +X.
  UF_HEX_OFFSET_ODD_ROWS,
  // Pointy hexes, with even rows pushed toward +X.
  UF_HEX_OFFSET_EVEN_ROWS,
  // Flat hexes, with odd columns pushed toward +Z.
  UF_HEX_OFFSET_ODD_COLUMNS,
  // Flat hexes, with even columns pushed toward +Z.
  UF_HEX_OFFSET_EVEN_COLUMNS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfHexOffset UfHexOffset;
#else
typedef uint32_t UfHexOffset;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The axis that points up in a file.
enum UfUp
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // What the format says: Z for MagicaVoxel, the stated one for FBX, and Y for the rest.
  UF_UP_DEFAULT,
  // Nothing is turned.
  UF_UP_Y,
  // The file's (x, y, z) becomes (x, z, -y).
  UF_UP_Z,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfUp UfUp;
#else
typedef uint32_t UfUp;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The axis to negate, for files from left-handed engines.
enum UfMirror
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Neither.
  UF_MIRROR_NONE,
  // x becomes -x.
  UF_MIRROR_X,
  // z becomes -z.
  UF_MIRROR_Z,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfMirror UfMirror;
#else
typedef uint32_t UfMirror;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The cells that a unit can move to.
enum UfNeighbors
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Along X and Z, and diagonally between them.
  UF_NEIGHBORS_EIGHT,
  // Along X and Z.
  UF_NEIGHBORS_FOUR,
  // The six neighbours of a hex.
  UF_NEIGHBORS_HEX,
  // Any of the 26 cells around, with no gravity.
  UF_NEIGHBORS_FLY,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfNeighbors UfNeighbors;
#else
typedef uint32_t UfNeighbors;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a query that moves something ended. None of these is an error, and only the first is
// success.
enum UfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The whole request was met.
  UF_STATUS_COMPLETE,
  // The goal is unreachable, and the path ends at the closest approach, as was asked for.
  UF_STATUS_PARTIAL,
  // Both ends are standable, but no route joins them.
  UF_STATUS_UNREACHABLE,
  // The straight way is stopped. There may be another.
  UF_STATUS_BLOCKED,
  // The start does not settle anywhere that the body can stand.
  UF_STATUS_BAD_START,
  // The goal does not settle anywhere that the body can stand.
  UF_STATUS_BAD_GOAL,
  // The search ran out of steps before it knew.
  UF_STATUS_BUDGET_SPENT,
  // The answer depends on a sector that is not loaded.
  UF_STATUS_NOT_LOADED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfStatus UfStatus;
#else
typedef uint32_t UfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent is doing.
enum UfAgentState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no goal.
  UF_AGENT_STATE_IDLE,
  // It waits for its turn to be given a route.
  UF_AGENT_STATE_PLANNING,
  // It is on its way.
  UF_AGENT_STATE_MOVING,
  // It is crossing a link, or waits for the game to take it across.
  UF_AGENT_STATE_AT_LINK,
  // It is at its goal, or as near as those who got there first allow.
  UF_AGENT_STATE_ARRIVED,
  // It has no route, no ground, or no way past others. It goes on by itself when it can.
  UF_AGENT_STATE_BLOCKED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfAgentState UfAgentState;
#else
typedef uint32_t UfAgentState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How short a path must be.
enum UfPrecision
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // On average within 1% of the shortest.
  UF_PRECISION_FAST,
  // At most 5% longer than the shortest.
  UF_PRECISION_NEAR_EXACT,
  // The shortest in plan.
  UF_PRECISION_EXACT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfPrecision UfPrecision;
#else
typedef uint32_t UfPrecision;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a body gets from one point of a path to the next.
enum UfSegmentKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Over the ground.
  UF_SEGMENT_KIND_WALK,
  // Off a ledge.
  UF_SEGMENT_KIND_DROP,
  // Over a gap.
  UF_SEGMENT_KIND_JUMP,
  // Along climbable blocks.
  UF_SEGMENT_KIND_CLIMB,
  // By a link that was placed by hand.
  UF_SEGMENT_KIND_LINK,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfSegmentKind UfSegmentKind;
#else
typedef uint32_t UfSegmentKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a link is, for the game to act on. Searches treat all alike.
enum UfLinkTag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // None of the others.
  UF_LINK_TAG_PLAIN,
  // A ladder or a rope.
  UF_LINK_TAG_LADDER,
  // A lift or a ferry.
  UF_LINK_TAG_LIFT,
  // A follower crosses it at once, whatever its length.
  UF_LINK_TAG_TELEPORT,
  // A door that only some can open.
  UF_LINK_TAG_DOOR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfLinkTag UfLinkTag;
#else
typedef uint32_t UfLinkTag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of geodata.
enum UfGeodataKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A sector that Underfoot baked, or a cell grid.
  UF_GEODATA_KIND_BAKED,
  // Square cells that are each empty, a wall or level ground.
  UF_GEODATA_KIND_HEIGHT_GRID,
  // Square cells that are each a wall or any number of level floors.
  UF_GEODATA_KIND_LAYERED_GRID,
  // Triangles that are ground.
  UF_GEODATA_KIND_NAVMESH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfGeodataKind UfGeodataKind;
#else
typedef uint32_t UfGeodataKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a cell of a height grid is, or one entry of a layered grid.
enum UfFloorKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No ground, and nothing that hides. In a layered grid, a layer that is kept but never seen.
  UF_FLOOR_KIND_EMPTY,
  // Level ground.
  UF_FLOOR_KIND_WALKABLE,
  // A wall at every height.
  UF_FLOOR_KIND_BLOCKED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfFloorKind UfFloorKind;
#else
typedef uint32_t UfFloorKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which things count, by what they stop.
enum UfStopping
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // For sight what stops sight, for heights what stops bodies, and for rays either.
  UF_STOPPING_DEFAULT,
  // What stops sight: smoke, but not glass.
  UF_STOPPING_SIGHT,
  // What stops bodies: glass, but not smoke.
  UF_STOPPING_BODIES,
  // What stops bodies or sight.
  UF_STOPPING_EITHER,
  // Everything, even grass and water.
  UF_STOPPING_ANYTHING,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfStopping UfStopping;
#else
typedef uint32_t UfStopping;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a prop, a block or a piece stops.
enum UfStops
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Bodies and sight, but not bodies if it is climbable or liquid, nor sight if transparent.
  UF_STOPS_DEFAULT,
  // Bodies and sight.
  UF_STOPS_BOTH,
  // Bodies alone, like glass.
  UF_STOPS_BODIES,
  // Sight alone, like smoke.
  UF_STOPS_SIGHT,
  // Nothing, like grass.
  UF_STOPS_NOTHING,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfStops UfStops;
#else
typedef uint32_t UfStops;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The rule that keeps a body from standing at a point.
enum UfRule
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // There is none: it can stand there.
  UF_RULE_NONE,
  // There is no ground under the point.
  UF_RULE_OUTSIDE,
  // The point is inside something solid.
  UF_RULE_INSIDE_SOLID,
  // The point is too far above the ground, by the measured height.
  UF_RULE_IN_AIR,
  // The measured slope is over the limit, both in degrees.
  UF_RULE_TOO_STEEP,
  // The measured headroom is under the body's height.
  UF_RULE_LOW_CEILING,
  // The measured distance to a wall is under the body's radius.
  UF_RULE_NEAR_WALL,
  // The measured distance to a ledge is under the body's radius.
  UF_RULE_NEAR_LEDGE,
  // The walk forbids the ground's area, whose number is the measure.
  UF_RULE_FORBIDDEN,
  // The ground is a kinematic prop, which has no floors.
  UF_RULE_KINEMATIC,
  // The point is in a sector that is not loaded.
  UF_RULE_NOT_LOADED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfRule UfRule;
#else
typedef uint32_t UfRule;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of the three axes.
enum UfAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // To the right.
  UF_AXIS_X,
  // Up.
  UF_AXIS_Y,
  // Toward the viewer.
  UF_AXIS_Z,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum UfAxis UfAxis;
#else
typedef uint32_t UfAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// For each cell, the cost and the way to the nearest source. Keep one and fill it again.
typedef struct UfCellField UfCellField;

// A box of square or hex cells, each open or blocked, with costs, thin walls and one-way exits. It
// needs no world.
typedef struct UfCellGrid UfCellGrid;

// The cheapest way over cells to a goal, or why there is none. Keep one and fill it again.
typedef struct UfCellPath UfCellPath;

// The cells that a unit can stop on within some cost, with the path to each. Keep one and fill it
// again.
typedef struct UfCellRange UfCellRange;

// What one edit changed. It keeps the versions before and after in memory.
typedef struct UfChanges UfChanges;

// Agents that walk to their goals, and keep clear of walls and of each other.
typedef struct UfCrowd UfCrowd;

// Instances to draw, in a batch for each model. Keep one, and clear and fill it each frame.
typedef struct UfDrawList UfDrawList;

// Changes that are being gathered, which nobody sees until they are committed. Freeing it abandons
// them. The calls on voxels, cell grids and maps take it too, and change the world's.
typedef struct UfEdit UfEdit;

// The cells that a viewer sees, or a side of viewers. Keep one and fill it again.
typedef struct UfFieldOfView UfFieldOfView;

// The way to a goal from every point near it, in the version of the world that it was made in. It
// never changes.
typedef struct UfFlowField UfFlowField;

// Moves a position along a route, toward each point in turn. It knows nothing of walls.
typedef struct UfFollower UfFollower;

// A height grid, a layered grid, a navmesh or a baked sector. It never changes. It answers every
// query by itself, and in a world it takes doors and links too.
typedef struct UfGeodata UfGeodata;

// The boxes that one observer knows of, and how they changed at the last update.
typedef struct UfInterest UfInterest;

// The entries of a `.geomap`: for each sector an id, a file and a box.
typedef struct UfManifest UfManifest;

// Layers of cells, each standing on those below it. It needs no world.
typedef struct UfMap UfMap;

// An index of moving boxes, of any sizes and anywhere. It needs no world. Each box has a bit for
// each of the 32 layers that it is on, and a query counts only those on the layers that it is
// given.
typedef struct UfNearby UfNearby;

// The way to a goal, or why there is none. Keep one and fill it again, and searches allocate
// nothing.
typedef struct UfPath UfPath;

// A search under way. It keeps its version of the world in memory, and freeing it cancels it.
typedef struct UfPathSearch UfPathSearch;

// The sector files of a `.geomap`, from which a world is streamed. It never changes.
typedef struct UfSectors UfSectors;

// What props are made of, in its own space. It never changes, and all props of it share it.
typedef struct UfShape UfShape;

// A world as it was at one moment. It never changes.
typedef struct UfSnapshot UfSnapshot;

// Blocks in a lattice of cubes, with a named palette. It needs no world.
typedef struct UfVoxelGrid UfVoxelGrid;

// Buffers for a GPU. Each quad has four vertices of its own and six indices, counter-clockwise
// from outside.
typedef struct UfVoxelMesh UfVoxelMesh;

// A level that can be edited. Any thread may query it at any time, and never waits: a query sees
// the version that was the latest when it began. One call at a time may change it.
typedef struct UfWorld UfWorld;

// Gathers a level, to bake in one go. It keeps copies of what it is given, which are cheap.
typedef struct UfWorldBuilder UfWorldBuilder;

// A cell of a grid. On a flat grid y is 0, and a hex has q in x and r in z.
typedef struct UfCell {
  // The index along X.
  int32_t x;
  // The index along Y, which is up.
  int32_t y;
  // The index along Z.
  int32_t z;
} UfCell;

// A truth value in an argument or a field. Anything but 0 is true.
typedef uint32_t UfBool;

// How to read a file. Its axes are turned to Y up first, then mirrored, then scaled.
typedef struct UfImport {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Multiplies every length. The default is 1.
  float scale;
  // Which axis is up in the file.
  UfUp up;
  // Which axis to negate.
  UfMirror mirror;
  // The size of a voxel, a map's cell or an image's pixel, before scaling. The default is 1.
  float block_size;
  // The height of black in a PNG, which is a heightmap unless both heights are 0.
  float low;
  // The height of white.
  float high;
  // In a PNG mask, a pixel blocks when its red, green and blue are all below this. The default
  // is 128.
  uint32_t threshold;
  // Lays a mask's last column at x = 0.
  UfBool flip_x;
  // Lays a mask's bottom row at z = 0.
  UfBool flip_z;
  // Makes every voxel a solid cube, whatever the file says of glass, water or slabs.
  UfBool opaque;
  // Whether a grid's hills hide what is behind them. By default they do not.
  UfBool terrain_hiding;
  // Whether a navmesh's border edges hide what is behind them. By default they do.
  UfBool edges_hiding;
  // The path of the surface file that gives a map document its words, if any.
  const char *surface;
  // The text of such a file, in place of its path.
  const char *surface_json;
} UfImport;

// What has a cell grid: a `UfCellGrid` or the `UfEdit` of a world whose ground is one, or for
// reading alone such a world or its snapshot, or one that was made from a map.
typedef void UfCells;

// A point or a direction, in world units. Space is right-handed, with Y up.
typedef struct UfVec3 {
  // To the right.
  float x;
  // Up.
  float y;
  // Toward the viewer.
  float z;
} UfVec3;

// How a unit moves over cells, and what else is in its way. A move costs its length in cells times
// the cost of the cell that it enters.
typedef struct UfMoves {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // The cells that it can move to. The default is eight.
  UfNeighbors neighbors;
  // Lets a diagonal move brush blocked cells.
  UfBool cut_corners;
  // The box of cells that it covers, of which its own is the lowest corner. The default is 1 by
  // 1 by 1.
  struct UfCell size;
  // Unless it is 0, the unit covers the cells this many moves from its own instead.
  uint32_t radius;
  // Gives just a path's ends and the cells where it turns.
  UfBool corners_only;
  // Where no goal can be reached, leads as near to one as it can.
  UfBool partial;
  // The cost of the dear cells.
  float dear_cost;
  // Over a world's floors, the headroom that it needs. With -1, the default, it is the default
  // body's.
  float height;
  // There, the highest rise or fall that it takes, or -1 likewise.
  float step;
  // There, the steepest ground that it stands on in degrees, or -1 likewise.
  float slope;
  // There, makes a move's length the distance in 3D.
  UfBool count_rise;
  // The steps after which a search gives up. The default is the largest number.
  uint64_t budget;
  // Cells to treat as blocked, such as enemies'. Those that it starts on are left out.
  const struct UfCell *blocked;
  // How many there are.
  size_t blocked_count;
  // Cells that it can pass through but not stop on, such as allies'.
  const struct UfCell *pass_only;
  // How many there are.
  size_t pass_only_count;
  // Cells that it can stop on but not pass through, such as those beside an enemy.
  const struct UfCell *ends_move;
  // How many there are.
  size_t ends_move_count;
  // Cells whose cost is raised to the dear cost.
  const struct UfCell *dear;
  // How many there are.
  size_t dear_count;
} UfMoves;

// What a search over cells found.
typedef struct UfCellPathInfo {
  // The steps that it took, as a budget counts them.
  uint64_t steps;
  // How it ended.
  UfStatus status;
  // How many cells the path has. There are none unless it is complete or partial.
  uint32_t cell_count;
  // The sum of its moves' costs.
  float cost;
  // Which of several goals it leads to or toward, or -1 if it has no cells.
  int32_t goal_index;
} UfCellPathInfo;

// What answers queries: a `UfWorld`, a `UfSnapshot` or a `UfGeodata`.
typedef void UfSpace;

// What stops a line of sight between cells.
typedef struct UfBlocker {
  // The opaque cell, or the one on the viewer's side of a thin wall.
  struct UfCell cell;
  // Whether it is a thin wall.
  UfBool wall;
  // If so, the cell on its other side.
  struct UfCell beyond;
} UfBlocker;

// What is in a cell.
typedef struct UfCellInfo {
  // Whether it is inside the grid and not blocked.
  UfBool walkable;
  // Whether it hides what is behind it.
  UfBool opaque;
  // The cost of entering its column, for each cell of length.
  float cost;
} UfCellInfo;

// How an agent moves among others.
typedef struct UfAgent {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Its top speed in plan, in world units a second. The default is 3. At 0 it is an obstacle.
  float speed;
  // How far it keeps other agents off. With -1, the default, it is the body's radius.
  float personal_radius;
  // The part of that to which it draws in while others hold it up, from 0 to 1. The default is
  // 1.
  float squeezing;
  // Whether it waits at the start of each link, for the game to take it across.
  UfBool stopping_at_links;
} UfAgent;

// An agent of a crowd. Ids are never 0, and never reused.
typedef uint64_t UfAgentId;

// Another cost for an area.
typedef struct UfAreaCost {
  // The area, from 0 to 255.
  uint32_t area;
  // What multiplies length there. Infinity forbids the area.
  float cost;
} UfAreaCost;

// A body, and all else that a walking query can be told. The body is an upright cylinder, placed
// by the centre of its feet. Lengths are in world units.
typedef struct UfWalk {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // How far it keeps from walls and ledges. The default is 0.3, and 0 is a point.
  float radius;
  // The headroom that it needs. The default is 1.8.
  float height;
  // The highest rise or fall that it takes in its stride. The default is 0.5.
  float step;
  // The steepest ground that it stands on, in degrees. The default is 45.
  float slope;
  // The furthest that it drops off a ledge. The default is 0.
  float drop;
  // The widest gap that it jumps. The default is 0.
  float jump;
  // Whether it goes up and down climbable blocks.
  UfBool climb;
  // Bits of the game's own. It uses a link only if it has all of the link's.
  uint32_t flags;
  // Where no route leads to the goal, asks for a path to the closest approach.
  UfBool partial;
  // How short a path must be.
  UfPrecision precision;
  // How far a point may be moved sideways to where the body stands. With -1, the default, it is
  // the radius plus 0.25.
  float settle_sideways;
  // How far it may be moved up. With -1, the default, it is a step.
  float settle_up;
  // How far it may be moved down. With -1, the default, it is the height.
  float settle_down;
  // The steps after which a search gives up. The default is the largest number.
  uint64_t budget;
  // Areas that have another cost for this walk, or are forbidden.
  const struct UfAreaCost *costs;
  // How many there are.
  size_t cost_count;
} UfWalk;

// Where a path should end. Unlike other options, it cannot be NULL.
typedef struct UfGoal {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // The point.
  struct UfVec3 point;
  // Unless it is 0, anywhere this near the point will do, and that need not be standable.
  float within;
  // Unless it is NULL, whichever of these is cheapest to reach, in place of the point.
  const struct UfVec3 *nearest_of;
  // How many those are.
  size_t count;
} UfGoal;

// Hears that `done` of `total` parts of a job are finished, and returns whether to go on. It runs
// on the caller's thread, and must not throw or jump out.
typedef UfBool (*UfOnProgress)(void *context, size_t done, size_t total);

// Threads, progress and cancelling for a bake, an edit or a batch. The result never depends on it.
typedef struct UfEffort {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Spreads the work over a pool with a thread for each core. By default it is on the caller's.
  UfBool parallel;
  // What to call now and then, if anything. A job that it cancels changes nothing.
  UfOnProgress on_progress;
  // What to give to that.
  void *context;
} UfEffort;

// One agent after the last step.
typedef struct UfAgentInfo {
  // Where its feet are.
  struct UfVec3 position;
  // How it moved, in world units a second.
  struct UfVec3 velocity;
  // What it is doing.
  UfAgentState state;
  // If it is blocked, why. If it has arrived, partial when others kept it from the goal itself.
  UfStatus status;
} UfAgentInfo;

// A link in a world. Ids are never 0, and those of a committed edit are never reused.
typedef uint64_t UfLinkId;

// The stretch between two points of a path.
typedef struct UfSegment {
  // The link, or 0 if it is not one.
  UfLinkId link;
  // How it is covered.
  UfSegmentKind kind;
  // The link's tag.
  UfLinkTag tag;
  // The game's own number for the link.
  uint32_t number;
  // Where it starts, on the ground.
  struct UfVec3 from;
  // Where it ends, on the ground.
  struct UfVec3 to;
} UfSegment;

// An agent has arrived, is blocked or has come to a link.
typedef struct UfAgentEvent {
  // Who it is about.
  UfAgentId agent;
  // Which of those it is.
  UfAgentState state;
  // The agent's status at that moment.
  UfStatus status;
} UfAgentEvent;

// An axis-aligned box, faces included.
typedef struct UfAabb {
  // The corner with the lowest coordinates.
  struct UfVec3 min;
  // The corner with the highest coordinates.
  struct UfVec3 max;
} UfAabb;

// The kind and the measures of some geodata. Those of other kinds are 0.
typedef struct UfGeodataInfo {
  // Its kind.
  UfGeodataKind kind;
  // The box round it. A grid's spans its cells in plan, and its walkable heights.
  struct UfAabb bounds;
  // The corner of a grid's first cell.
  struct UfVec3 origin;
  // The width of a grid's cells, in world units.
  float cell_size;
  // A grid's cells along X.
  uint32_t width;
  // A grid's cells along Z.
  uint32_t depth;
  // The step of a grid's default body.
  float max_step;
  // How far over or under a layer or a triangle a point still stands on it.
  float tolerance;
} UfGeodataInfo;

// The size and place of a height grid or a layered grid.
typedef struct UfGeodataOptions {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // The corner of the first cell. Its y is kept but not used: heights are absolute.
  struct UfVec3 origin;
  // A cell's width, in world units. The default is 1.
  float cell_size;
  // The highest rise or fall between cells that its default body takes. The default is 1.
  float max_step;
  // How far over or under a layer a point still stands on it. The default is 2.
  float tolerance;
  // Whether hills and ledges hide what is behind them. By default they do not.
  UfBool terrain_hiding;
} UfGeodataOptions;

// A cell of a height grid, or a floor or a wall in a cell of a layered grid.
typedef struct UfFloor {
  // What it is.
  UfFloorKind kind;
  // Its height, in world units.
  float height;
} UfFloor;

// A floor or a wall to put in a layered grid.
typedef struct UfLayer {
  // Its cell along X.
  uint32_t x;
  // Its cell along Z.
  uint32_t z;
  // What it is. A wall drops the cell's earlier layers, and a layer its wall.
  struct UfFloor floor;
  // The ways in which it may not be left: 1 toward -X, 2 toward +X, 4 toward -Z and 8 toward +Z.
  uint32_t closed_exits;
} UfLayer;

// How a navmesh answers.
typedef struct UfNavmeshOptions {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // How far over or under it a point still stands on it. The default is 0.75.
  float tolerance;
  // Whether its border edges hide what is behind them, as they do by default.
  UfBool edges_hiding;
} UfNavmeshOptions;

// An edge over which one triangle of a navmesh is joined to another.
typedef struct UfPortal {
  // The triangle beyond it.
  uint32_t to;
  // One of its ends.
  struct UfVec3 start;
  // The other.
  struct UfVec3 end;
} UfPortal;

// One sector of a world.
typedef struct UfSectorInfo {
  // The box that it owns.
  struct UfAabb bounds;
  // Whether it has its ground.
  UfBool loaded;
} UfSectorInfo;

// The settings of a bake.
typedef struct UfBake {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // The width of the bake's columns, in world units. With -1, the default, it is 1/12 or what
  // suits the level.
  float cell;
  // The thinnest gap between solids that is kept. With -1, the default, it is half a cell and at
  // most 0.05.
  float cell_height;
  // The columns along a tile's side: 8, 16, 32 or 64. With 0, the default, it suits the cell.
  uint32_t tile_cells;
  // Refuses a bake or an edit that would take more bytes than this. With 0, the default, it is 4
  // GiB.
  uint64_t memory_limit;
  // The bytes of cache for bodies that were not prepared. With 0, the default, it is 256 MiB.
  uint64_t cache_budget;
} UfBake;

// What has a map: a `UfMap` or the `UfEdit` of a world that was made from one, or for reading
// alone such a world or its snapshot.
typedef void UfMapped;

// A rectangle of a map's cells.
typedef struct UfMapRect {
  // The first column.
  int32_t x;
  // The first row.
  int32_t y;
  // The number of columns.
  int32_t w;
  // The number of rows.
  int32_t h;
} UfMapRect;

// A cell of a map.
typedef struct UfMapCell {
  // Its column, along the world's X.
  int32_t x;
  // Its row, along the world's Z.
  int32_t y;
} UfMapCell;

// An instance on a map. It stays the same while the instance settles.
typedef struct UfInstanceId {
  // Its layer, from 0 at the bottom.
  uint32_t layer;
  // The cell that holds its piece.
  struct UfMapCell anchor;
} UfInstanceId;

// The shape and size of a map's cells, and where they are.
typedef struct UfTiling {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Whether they are hexes, and not squares.
  UfBool hexes;
  // If so, which rows or columns are pushed on.
  UfHexOffset offset;
  // The distance between the centres of neighbours, in world units. The default is 1.
  float size;
  // The world units in a height of 1. With -1, the default, it is the size.
  float level;
  // The lowest corner of the first square, or the middle of the foot of the first hex.
  struct UfVec3 origin;
} UfTiling;

// How units stand, step and see on a map's cell grid, in world units.
typedef struct UfFooting {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // The headroom that they need. The default is 1.8.
  float height;
  // The highest rise or fall between cells that they take. The default is 0.5.
  float step;
  // The height of their eyes. With -1, the default, those are half way up.
  float eye;
  // Floors above this y are left out, such as the tops of walls. The default is infinity.
  float up_to;
} UfFooting;

// The size of a map.
typedef struct UfMapInfo {
  // Its columns.
  int32_t width;
  // Its rows.
  int32_t height;
  // Its layers.
  uint32_t layer_count;
} UfMapInfo;

// One model over one or more cells of a layer.
typedef struct UfInstance {
  // Its layer and anchor.
  struct UfInstanceId id;
  // The smallest rectangle round its cells.
  struct UfMapRect rect;
  // The box round it in world units, without its clearance.
  struct UfAabb bounds;
  // The game's own number for its piece, such as a tile's id.
  uint32_t number;
} UfInstance;

// A half-line, or its first stretch.
typedef struct UfRay {
  // Where it starts.
  struct UfVec3 origin;
  // Its direction, of any length but zero.
  struct UfVec3 direction;
  // How far it reaches, in world units. It may be infinite.
  float max_distance;
} UfRay;

// A set of the 32 layers that things can be on, with a bit for each.
typedef uint32_t UfLayers;

// A prop in a world. Ids are never 0, and those of a committed edit are never reused.
typedef uint64_t UfPropId;

// Which blocks and props count for a ray, a sight line or a height.
typedef struct UfFilter {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // A bit for each layer that counts. By default all do.
  UfLayers layers;
  // Which things count, by what they stop.
  UfStopping stopping;
  // Passes through every kinematic prop.
  UfBool ignoring_kinematic;
  // Takes a sector that is not loaded for empty space, where otherwise it is an error.
  UfBool through_unloaded;
  // Props to pass through. An id that is not in the world does no harm.
  const UfPropId *ignoring;
  // How many there are.
  size_t ignoring_count;
} UfFilter;

// What an instance is. Heights are in the map's levels.
typedef struct UfPiece {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // On squares, the columns that it covers from its anchor on. The default is 1.
  int32_t columns;
  // The rows likewise.
  int32_t rows;
  // On hexes, how many steps from its anchor it covers. The default is 0.
  int32_t radius;
  // How far it lifts the layers above. The default is 1, and at 0 it is a flat floor.
  float height;
  // How much of that is open space beneath it, as under a bridge.
  float clearance;
  // The cost of walking on it or, if it stops no body, through it. The default is 1.
  float cost;
  // What it stops.
  UfStops stops;
  // A bit for each layer of rays that it is on. The default is 1.
  UfLayers layers;
  // The kind of ground that it makes, from 0 to 255.
  uint32_t area;
  // The size at which its model was made. The default is 1 by 1 by 1.
  struct UfVec3 model_size;
  // How far its model is turned, in degrees counter-clockwise from above.
  float turn;
  // Whether its model is mirrored in X before it is turned.
  UfBool mirror;
  // A number of the game's own.
  uint32_t number;
  // The key by which it is drawn, if that is not its name.
  const char *model;
} UfPiece;

// A box in a nearby index. Ids are never 0, and never reused.
typedef uint64_t UfBoxId;

// What an eye looks for.
typedef struct UfWatcher {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // A bit for each layer of boxes that counts. By default all do.
  UfLayers looking_for;
  // How far up each box it looks, from 0 at the bottom to 1 at the top. The default is 0.5.
  float aiming_at;
  // The watcher's own box, to leave out, or 0.
  UfBoxId own_box;
} UfWatcher;

// What an eye takes in.
typedef struct UfCone {
  // Its tip.
  struct UfVec3 eye;
  // Where it faces, at any length but zero.
  struct UfVec3 facing;
  // The degrees from that to its side, from 0 to 180.
  float half_angle;
  // How far it reaches, in world units. It may be infinite.
  float range;
} UfCone;

// A box, and how far away it is.
typedef struct UfNeighbor {
  // The box.
  UfBoxId id;
  // World units to its nearest point, or along a ray to where that enters it.
  float distance;
} UfNeighbor;

// Two boxes that share a point.
typedef struct UfBoxPair {
  // The lower id.
  UfBoxId first;
  // The higher id.
  UfBoxId second;
} UfBoxPair;

// Where a flow field leads from one point.
typedef struct UfHeading {
  // The level direction to go in, of length 1. It is zero at the goal.
  struct UfVec3 direction;
  // The next corner, where that direction stops holding.
  struct UfVec3 next;
  // How the way to that corner is covered.
  UfSegmentKind kind;
  // The cost of the whole way left.
  float cost;
} UfHeading;

// How far a follower has come.
typedef struct UfFollowerInfo {
  // The segment that it is on, until it arrives.
  struct UfSegment segment;
  // Which point it is heading for: 0 at first, and their number at the end.
  uint32_t index;
  // Whether it has passed the last point.
  UfBool arrived;
  // Whether it stops at links, and has come to one.
  UfBool waiting;
} UfFollowerInfo;

// Why a body cannot stand at a point.
typedef struct UfRefusal {
  // The rule.
  UfRule rule;
  // What was measured, if the rule says so.
  float measured;
  // The body's limit on that.
  float limit;
} UfRefusal;

// What a search found.
typedef struct UfPathInfo {
  // The steps that it took, as a budget counts them.
  uint64_t steps;
  // How it ended.
  UfStatus status;
  // How many points the path has. There are none unless it is complete or partial.
  uint32_t point_count;
  // The length along those, in world units.
  float length;
  // The length with each stretch multiplied by its ground's cost, and each link's cost in place
  // of its length.
  float cost;
  // Which of several goals it leads to or toward, or -1 if it has no points.
  int32_t goal_index;
  // For a bad start or goal, why the body cannot stand there.
  struct UfRefusal refusal;
} UfPathInfo;

// A point on a block, a prop or imported ground, or a miss.
typedef struct UfHit {
  // The prop, or 0 if it is on none.
  UfPropId prop;
  // Whether anything was hit. If not, every field is 0.
  UfBool found;
  // Where it is.
  struct UfVec3 point;
  // The unit normal of the surface. It is zero if the ray starts inside a block.
  struct UfVec3 normal;
  // How far it is from where the query started.
  float distance;
  // Whether the ray met the back of a sheet, or came from inside a solid.
  UfBool from_behind;
  // The triangle of a mesh, or -1.
  int32_t triangle;
  // Whether it is on a block or on a grid's ground.
  UfBool has_cell;
  // If so, the cell.
  struct UfCell cell;
} UfHit;

// Ground that a body can cross freely, and cannot leave.
typedef struct UfIsland {
  // The area in plan over which the body's centre can move, in square world units.
  float plan_area;
  // A box round it.
  struct UfAabb bounds;
  // A standable point on it.
  struct UfVec3 point;
} UfIsland;

// The measures of a body, in world units.
typedef struct UfBody {
  // Its radius.
  float radius;
  // Its height.
  float height;
  // Its step.
  float step;
  // Its slope limit, in degrees.
  float slope;
} UfBody;

// Where a move along the ground ended.
typedef struct UfMovement {
  // Complete if nothing was in the way, blocked if it met a wall or a ledge, or a bad start.
  UfStatus status;
  // Where the body's feet now are. After a bad start it is where they were given.
  struct UfVec3 position;
} UfMovement;

// The place where two islands come closest.
typedef struct UfGap {
  // The standable point on the start's side.
  struct UfVec3 near_point;
  // The standable point on the goal's side.
  struct UfVec3 far_point;
} UfGap;

// Moves, turns, scales or mirrors.
typedef struct UfTransform {
  // A 4 x 4 matrix, column by column. The bottom row is not read.
  double columns[16];
} UfTransform;

// The extent, place and chunk size of a voxel grid.
typedef struct UfGridOptions {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // The number of cells along each axis. With zero, the default, it has no edge, and negative
  // cells are ordinary.
  struct UfCell size;
  // The side of a cell, in world units. The default is 1.
  float block_size;
  // Where the lowest corner of cell zero is.
  struct UfVec3 origin;
  // The side of a chunk, in cells: 8, 16, 32 or 64. The default is 32.
  uint32_t chunk_size;
  // Whether its meshes have ambient occlusion.
  UfBool ambient_occlusion;
} UfGridOptions;

// What has voxels: a `UfVoxelGrid` or a `UfEdit`, or for reading alone a `UfWorld` or a
// `UfSnapshot`.
typedef void UfVoxels;

// How to mesh.
typedef struct UfMeshOptions {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Whether equal faces merge into larger quads, as they do by default.
  UfBool greedy;
  // Cells above this y count as empty, for a cut-away view. The default is the largest number.
  int32_t cut_above;
} UfMeshOptions;

// A linear colour. Each part is from 0 to 1.
typedef struct UfColor {
  // Red.
  float r;
  // Green.
  float g;
  // Blue.
  float b;
  // Alpha.
  float a;
} UfColor;

// Texture coordinates, for a texture that repeats once in each cell.
typedef struct UfUv {
  // On a side, it grows to the right.
  float u;
  // On a side, it grows downward.
  float v;
} UfUv;

// The triangles of one material, either all opaque or all transparent.
typedef struct UfSubmesh {
  // Where its indices start.
  uint32_t first_index;
  // How many it has.
  uint32_t index_count;
  // Whether its blocks are transparent.
  UfBool transparent;
} UfSubmesh;

// An entry of a palette: how a block looks, and what it does to bodies and sight.
typedef struct UfBlockType {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Its colour. The default is white.
  struct UfColor color;
  // The fraction of its cell that it fills, from the bottom. The default is 1.
  float height;
  // Whether the faces behind it are drawn.
  UfBool transparent;
  // Whether bodies can climb it, like a ladder.
  UfBool climbable;
  // Whether it is a liquid, which never stops bodies.
  UfBool liquid;
  // What it stops.
  UfStops stops;
  // A bit for each layer that it is on. The default is 1.
  UfLayers layers;
  // The kind of ground that it makes, from 0 to 255.
  uint32_t area;
  // The name of its material, if any. A mesh has a submesh for each.
  const char *material;
} UfBlockType;

// What a cell holds: 0 for nothing, or else an entry of its grid's palette, counted from 1.
typedef uint16_t UfBlock;

// A cell, and what it holds.
typedef struct UfVoxel {
  // The cell.
  struct UfCell cell;
  // Its block.
  UfBlock block;
} UfVoxel;

// How many cells hold a block.
typedef struct UfBlockCount {
  // The number of cells.
  uint64_t count;
  // The block.
  UfBlock block;
} UfBlockCount;

// Where a ray meets a block, or a miss.
typedef struct UfVoxelHit {
  // Whether anything was hit. If not, every field is 0.
  UfBool found;
  // Where it is.
  struct UfVec3 point;
  // The normal of the face, or zero if the ray starts inside the block.
  struct UfVec3 normal;
  // How far along the ray it is.
  float distance;
  // The cell that was hit.
  struct UfCell cell;
  // The cell across that face, where a player would build. From inside a block it is the same
  // cell.
  struct UfCell before;
  // The block that was hit.
  UfBlock block;
} UfVoxelHit;

// Where a moving box is stopped, or that it is not.
typedef struct UfSweepHit {
  // Whether anything is in the way.
  UfBool found;
  // How much of the motion is free, from 0 to 1.
  float fraction;
  // The normal of the face that the box meets, or zero if it starts inside the block.
  struct UfVec3 normal;
  // The cell that stops it.
  struct UfCell cell;
  // The block in that cell.
  UfBlock block;
} UfSweepHit;

// How a paste treats what is already there.
typedef struct UfPasteOptions {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Whether the source's empty cells erase.
  UfBool empty_cells;
  // Whether blocks that are already there stay.
  UfBool existing_kept;
} UfPasteOptions;

// A layer of terrain.
typedef struct UfStratum {
  // Its thickness in cells. The largest number reaches the bottom.
  uint32_t thickness;
  // Its block.
  UfBlock block;
} UfStratum;

// How a shape is placed in a world, and what it does there.
typedef struct UfProp {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // What it stops. A shape of voxels has its blocks' traits instead.
  UfStops stops;
  // A bit for each layer that it is on. The default is 1.
  UfLayers layers;
  // The kind of ground that it makes, from 0 to 255.
  uint32_t area;
  // Whether it moves with no bake, like a lift. Rays and sight then see it, and paths do not.
  UfBool kinematic;
  // A name to find it by, if any. Names need not be unique.
  const char *name;
  // What takes the shape into the world. By default it stays where it is.
  struct UfTransform transform;
} UfProp;

// Figures on one version of a world.
typedef struct UfSpaceInfo {
  // How many edits the world has had since it was built or loaded.
  uint64_t version;
  // Roughly the memory that the baked tiles take.
  uint64_t baked_bytes;
  // The memory in the cache that it shares with its forks.
  uint64_t cached_bytes;
  // The width of the bake's columns, in world units.
  float cell;
  // How many sectors it has, loaded or not.
  uint32_t sector_count;
} UfSpaceInfo;

// A way between two points that is not a walk. Nothing between its ends is checked.
typedef struct UfLink {
  // The size of this struct, which its init function sets.
  uint32_t struct_size;
  // Whether it also leads back. By default it does not.
  UfBool two_way;
  // Whether it starts switched on, as it does by default.
  UfBool enabled;
  // The length of a walk that costs as much as crossing it. With -1, the default, that is its
  // own.
  float cost;
  // The flags that a body must all have to use it.
  uint32_t flags;
  // What it is.
  UfLinkTag tag;
  // A number of the game's own, which paths hand back.
  uint32_t number;
} UfLink;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The message of the last call that failed on this thread, or an empty string. It lasts until
// another call fails on this thread.
const char *uf_last_error(void);

// The library's version, such as "0.1.0". The string lasts for good.
const char *uf_version(void);

// Frees a handle of any type, on any thread, once no call is using it. NULL is ignored. No handle
// depends on another, so they may go in any order.
void uf_free(void *handle);

// Open square cells of size 1 and cost 1, counted from zero at the origin. A flat grid is one cell
// high.
UfError uf_cell_grid_new(struct UfCell size, struct UfCellGrid **grid);

// The hexes at most `radius` steps from hex zero. The centres of neighbours are 1 apart.
UfError uf_cell_grid_hexagon(uint32_t radius, UfHexStyle style, struct UfCellGrid **grid);

// A rectangular map of hexes. Its cells are still named by q and r.
UfError uf_cell_grid_hex_rectangle(int32_t columns,
                                   int32_t rows,
                                   UfHexOffset offset,
                                   struct UfCellGrid **grid);

// The cells of a PNG mask or a flat Moving AI map.
UfError uf_cell_grid_read(const char *path,
                          const struct UfImport *import,
                          struct UfCellGrid **grid);

// A grid of its own with the same cells. It takes constant time.
UfError uf_cells_clone(const UfCells *cells, struct UfCellGrid **grid);

// A grid with the same cells elsewhere in the world. On hexes, the x and z of `cell_size` are both
// the distance between neighbours.
UfError uf_cells_placed(const UfCells *cells,
                        struct UfVec3 origin,
                        struct UfVec3 cell_size,
                        struct UfCellGrid **grid);

// Sets the defaults. `size` is `sizeof(UfMoves)`.
UfError uf_moves_init(struct UfMoves *options, size_t size);

// An empty path, for searches to fill.
UfError uf_cell_path_new(struct UfCellPath **path);

// Its status and its measures.
UfError uf_cell_path_info(const struct UfCellPath *path, struct UfCellPathInfo *info);

// Its cells from the start to the end, both included.
UfError uf_cell_path_cells(const struct UfCellPath *path,
                           struct UfCell *cells,
                           size_t capacity,
                           size_t *count);

// An empty range, for searches to fill.
UfError uf_cell_range_new(struct UfCellRange **range);

// Its cells, cheapest first.
UfError uf_cell_range_cells(const struct UfCellRange *range,
                            struct UfCell *cells,
                            size_t capacity,
                            size_t *count);

// The cost of the cheapest path to a cell, if that is in the range.
UfError uf_cell_range_cost_to(const struct UfCellRange *range,
                              struct UfCell cell,
                              float *cost,
                              bool *found);

// The cheapest path to a cell, with no new search. One that is not in the range is unreachable.
UfError uf_cell_range_path_to(const struct UfCellRange *range,
                              struct UfCell cell,
                              struct UfCellPath *path,
                              UfStatus *status);

// An empty field, for searches to fill.
UfError uf_cell_field_new(struct UfCellField **field);

// The cells that have a way to a source. Each comes after the one that it leads to.
UfError uf_cell_field_cells(const struct UfCellField *field,
                            struct UfCell *cells,
                            size_t capacity,
                            size_t *count);

// The cost from a cell to its nearest source, if it is in the field.
UfError uf_cell_field_cost(const struct UfCellField *field,
                           struct UfCell cell,
                           float *cost,
                           bool *found);

// The cell to move to from this one. There is none on a source, or outside the field.
UfError uf_cell_field_next(const struct UfCellField *field,
                           struct UfCell cell,
                           struct UfCell *next,
                           bool *found);

// The whole way from a cell to its nearest source. From outside the field that is unreachable.
UfError uf_cell_field_path_from(const struct UfCellField *field,
                                struct UfCell cell,
                                struct UfCellPath *path,
                                UfStatus *status);

// Finds the cheapest path to one goal, or to whichever of several is cheapest to reach.
UfError uf_cells_path(const UfCells *cells,
                      struct UfCell from,
                      const struct UfCell *goals,
                      size_t goal_count,
                      const struct UfMoves *moves,
                      struct UfCellPath *path,
                      UfStatus *status);

// Whether any path joins two cells: complete if so. It is mostly a look-up.
UfError uf_cells_reachable(const UfCells *cells,
                           struct UfCell from,
                           struct UfCell to,
                           const struct UfMoves *moves,
                           UfStatus *status);

// Finds the cells that a unit can get to for at most `max_cost`, which may be infinite.
UfError uf_cells_range(const UfCells *cells,
                       struct UfCell from,
                       float max_cost,
                       const struct UfMoves *moves,
                       struct UfCellRange *range,
                       UfStatus *status);

// Finds the way to the nearest source from every cell where that costs at most `max_cost`.
UfError uf_cells_field(const UfCells *cells,
                       const struct UfCell *sources,
                       size_t source_count,
                       float max_cost,
                       const struct UfMoves *moves,
                       struct UfCellField *field,
                       UfStatus *status);

// `uf_cells_path` across the floors of any world. A floor stands for the cell that a body's feet
// are in there, which on voxels is the empty one.
UfError uf_space_cell_path(const UfSpace *space,
                           struct UfCell from,
                           const struct UfCell *goals,
                           size_t goal_count,
                           const struct UfMoves *moves,
                           struct UfCellPath *path,
                           UfStatus *status);

// `uf_cells_reachable` across the floors of any world.
UfError uf_space_cell_reachable(const UfSpace *space,
                                struct UfCell from,
                                struct UfCell to,
                                const struct UfMoves *moves,
                                UfStatus *status);

// `uf_cells_range` across the floors of any world.
UfError uf_space_cell_range(const UfSpace *space,
                            struct UfCell from,
                            float max_cost,
                            const struct UfMoves *moves,
                            struct UfCellRange *range,
                            UfStatus *status);

// `uf_cells_field` across the floors of any world.
UfError uf_space_cell_field(const UfSpace *space,
                            const struct UfCell *sources,
                            size_t source_count,
                            float max_cost,
                            const struct UfMoves *moves,
                            struct UfCellField *field,
                            UfStatus *status);

// The cell of the floor that a unit with its feet at a point stands on or would drop to, if it can
// stand there.
UfError uf_space_cell_under(const UfSpace *space,
                            struct UfVec3 at,
                            const struct UfMoves *moves,
                            struct UfCell *cell,
                            bool *found);

// The point on the ground in the middle of a cell, if a unit can stand there.
UfError uf_space_cell_point(const UfSpace *space,
                            struct UfCell cell,
                            const struct UfMoves *moves,
                            struct UfVec3 *point,
                            bool *found);

// Whether no opaque cell or thin wall lies between the centres of two cells. It is exact and
// symmetric.
UfError uf_cells_line_of_sight(const UfCells *cells,
                               struct UfCell from,
                               struct UfCell to,
                               bool *visible);

// `uf_cells_line_of_sight` for `count` pairs of cells.
UfError uf_cells_lines_of_sight(const UfCells *cells,
                                const struct UfCell *from,
                                const struct UfCell *to,
                                size_t count,
                                bool *visible);

// The first thing that stops the line of sight, if anything does.
UfError uf_cells_sight_blocker(const UfCells *cells,
                               struct UfCell from,
                               struct UfCell to,
                               struct UfBlocker *blocker,
                               bool *found);

// Finds exactly the cells within `radius` to which a viewer has a line of sight.
UfError uf_cells_field_of_view(const UfCells *cells,
                               struct UfCell viewer,
                               float radius,
                               struct UfFieldOfView *view);

// A view of nothing, to fill.
UfError uf_field_of_view_new(struct UfFieldOfView **view);

// The cells seen, by y, then z, then x.
UfError uf_field_of_view_cells(const struct UfFieldOfView *view,
                               struct UfCell *cells,
                               size_t capacity,
                               size_t *count);

// Whether a cell is seen.
UfError uf_field_of_view_contains(const struct UfFieldOfView *view, struct UfCell cell, bool *seen);

// Forgets every cell.
UfError uf_field_of_view_clear(struct UfFieldOfView *view);

// Adds the cells that another sees.
UfError uf_field_of_view_union_with(struct UfFieldOfView *view, const struct UfFieldOfView *other);

// Takes away the cells that another sees.
UfError uf_field_of_view_difference_with(struct UfFieldOfView *view,
                                         const struct UfFieldOfView *other);

// The fewest steps between two hexes over open ground.
uint32_t uf_hex_distance(struct UfCell from, struct UfCell to);

// The hexes exactly `radius` steps from one, each a neighbour of the one before.
UfError uf_hex_ring(struct UfCell center,
                    uint32_t radius,
                    struct UfCell *hexes,
                    size_t capacity,
                    size_t *count);

// A shortest chain of hexes along a straight line, both ends included.
UfError uf_hex_line(struct UfCell from,
                    struct UfCell to,
                    struct UfCell *hexes,
                    size_t capacity,
                    size_t *count);

// The first and the last cell of the grid's box.
UfError uf_cells_extent(const UfCells *cells, struct UfCell *min, struct UfCell *max);

// What is in a cell, inside the grid or not.
UfError uf_cells_get(const UfCells *cells, struct UfCell cell, struct UfCellInfo *info);

// The cell that holds a point, unless that is outside the grid.
UfError uf_cells_cell_at(const UfCells *cells,
                         struct UfVec3 point,
                         struct UfCell *cell,
                         bool *found);

// The centre of a cell in world units, half way up.
UfError uf_cells_cell_center(const UfCells *cells, struct UfCell cell, struct UfVec3 *center);

// The walkable cell nearest to `cell`, if one is at most `radius` cells from it.
UfError uf_cells_nearest_walkable(const UfCells *cells,
                                  struct UfCell cell,
                                  uint32_t radius,
                                  struct UfCell *nearest,
                                  bool *found);

// Blocks or opens a cell. That also makes it opaque or clear.
UfError uf_cells_set_blocked(UfCells *cells, struct UfCell cell, UfBool blocked);

// Makes a blocked cell clear (a pit) or an open one opaque (smoke).
UfError uf_cells_set_opaque(UfCells *cells, struct UfCell cell, UfBool opaque);

// Blocks or opens the cells from `min` to `max`, both included.
UfError uf_cells_fill_box(UfCells *cells, struct UfCell min, struct UfCell max, UfBool blocked);

// Overwrites the cells from `min` to `max`, both included. A byte that is not 0 blocks. x changes
// fastest and z slowest.
UfError uf_cells_write_region(UfCells *cells,
                              struct UfCell min,
                              struct UfCell max,
                              const uint8_t *blocked,
                              size_t count);

// Sets the cost of entering the columns from `min` to `max`, both included. Their y is not read.
UfError uf_cells_fill_cost(UfCells *cells, struct UfCell min, struct UfCell max, float cost);

// Puts up or takes down a thin wall between two cells that share a side. It stops moves and sight.
UfError uf_cells_set_wall(UfCells *cells, struct UfCell cell, struct UfCell neighbor, UfBool wall);

// Allows or forbids the move from a cell to its neighbour. The move back stays as it is.
UfError uf_cells_set_exit(UfCells *cells, struct UfCell cell, struct UfCell neighbor, UfBool open);

// Sets the defaults. `size` is `sizeof(UfAgent)`.
UfError uf_agent_init(struct UfAgent *options, size_t size);

// An agent's row in the crowd's positions and velocities. A removed agent's row is given out
// again.
size_t uf_agent_id_index(UfAgentId id);

// The stable name of a state, such as "at_link".
UfError uf_agent_state_name(UfAgentState state, char *name, size_t capacity, size_t *count);

// An empty crowd.
UfError uf_crowd_new(struct UfCrowd **crowd);

// Sets how many search steps one step of the crowd may spend on planning. The default is 10,000.
UfError uf_crowd_set_budget(struct UfCrowd *crowd, uint64_t steps);

// Adds an idle agent where a point settles. One that does not settle is an error that says why.
UfError uf_crowd_add(struct UfCrowd *crowd,
                     const UfSpace *space,
                     struct UfVec3 at,
                     const struct UfWalk *walk,
                     const struct UfAgent *agent,
                     UfAgentId *id);

// Takes an agent out. Its id is an error from then on.
UfError uf_crowd_remove(struct UfCrowd *crowd, UfAgentId id);

// Puts an agent down somewhere else. It keeps its goal.
UfError uf_crowd_place(struct UfCrowd *crowd, const UfSpace *space, UfAgentId id, struct UfVec3 at);

// Sends an agent to a goal. Giving it the one that it has changes nothing.
UfError uf_crowd_set_goal(struct UfCrowd *crowd, UfAgentId id, const struct UfGoal *goal);

// Sends an agent to the goal of a field that was made for its body, and spares it the search.
UfError uf_crowd_follow_field(struct UfCrowd *crowd, UfAgentId id, const struct UfFlowField *field);

// Takes an agent's goal away.
UfError uf_crowd_stop(struct UfCrowd *crowd, UfAgentId id);

// Changes an agent's top speed, in world units a second.
UfError uf_crowd_set_speed(struct UfCrowd *crowd, UfAgentId id, float speed);

// Puts an agent that is at a link at its far end.
UfError uf_crowd_finish_link(struct UfCrowd *crowd, UfAgentId id);

// Plans within the budget, and moves every agent by so many seconds. Agents notice the world's
// edits by themselves.
UfError uf_crowd_step(struct UfCrowd *crowd,
                      const UfSpace *space,
                      float seconds,
                      const struct UfEffort *effort);

// Where an agent is, and what it is doing.
UfError uf_crowd_agent(const struct UfCrowd *crowd, UfAgentId id, struct UfAgentInfo *info);

// The link that an agent is at, if it is at one.
UfError uf_crowd_link(const struct UfCrowd *crowd,
                      UfAgentId id,
                      struct UfSegment *link,
                      bool *found);

// Every agent's id, in order.
UfError uf_crowd_ids(const struct UfCrowd *crowd, UfAgentId *ids, size_t capacity, size_t *count);

// Where every agent's feet are, by `uf_agent_id_index`. A row with no agent is zero.
UfError uf_crowd_positions(const struct UfCrowd *crowd,
                           struct UfVec3 *positions,
                           size_t capacity,
                           size_t *count);

// How every agent moved in the last step, in the same rows.
UfError uf_crowd_velocities(const struct UfCrowd *crowd,
                            struct UfVec3 *velocities,
                            size_t capacity,
                            size_t *count);

// What happened in the last step.
UfError uf_crowd_events(const struct UfCrowd *crowd,
                        struct UfAgentEvent *events,
                        size_t capacity,
                        size_t *count);

// Sets the defaults. `size` is `sizeof(UfEffort)`.
UfError uf_effort_init(struct UfEffort *options, size_t size);

// Reads a `.geo` of any kind.
UfError uf_geodata_read(const char *path, struct UfGeodata **ground);

// Reads the contents of a `.geo`.
UfError uf_geodata_read_bytes(const uint8_t *bytes, size_t byte_count, struct UfGeodata **ground);

// Writes a `.geo`, whole or not at all. That cannot hold closed exits, a navmesh's own tolerance
// or a baked sector.
UfError uf_geodata_write(const struct UfGeodata *ground, const char *path);

// The contents of that file.
UfError uf_geodata_write_bytes(const struct UfGeodata *ground,
                               uint8_t *bytes,
                               size_t capacity,
                               size_t *count);

// Its kind and its measures.
UfError uf_geodata_info(const struct UfGeodata *ground, struct UfGeodataInfo *info);

// Sets the defaults. `size` is `sizeof(UfGeodataOptions)`.
UfError uf_geodata_options_init(struct UfGeodataOptions *options, size_t size);

// A grid of `width` by `depth` cells with one height each, given row by row. A point's y is
// ignored for standing on it.
UfError uf_geodata_height_grid(uint32_t width,
                               uint32_t depth,
                               const struct UfFloor *cells,
                               size_t count,
                               const struct UfGeodataOptions *options,
                               struct UfGeodata **ground);

// A grid of `width` by `depth` cells with any number of floors each. A point is on the one nearest
// in height.
UfError uf_geodata_layered_grid(uint32_t width,
                                uint32_t depth,
                                const struct UfLayer *layers,
                                size_t count,
                                const struct UfGeodataOptions *options,
                                struct UfGeodata **ground);

// What is in a cell of either kind of grid, lowest first. Outside the grid there is nothing.
UfError uf_geodata_floors(const struct UfGeodata *ground,
                          uint32_t x,
                          uint32_t z,
                          struct UfFloor *floors,
                          size_t capacity,
                          size_t *count);

// Where the walk's body can stand, as a layered grid that is walked by its own default body.
UfError uf_space_to_layered_grid(const UfSpace *space,
                                 float cell_size,
                                 const struct UfWalk *walk,
                                 const struct UfEffort *effort,
                                 struct UfGeodata **ground);

// The same as a height grid, which has one floor in each cell.
UfError uf_space_to_height_grid(const UfSpace *space,
                                float cell_size,
                                const struct UfWalk *walk,
                                const struct UfEffort *effort,
                                struct UfGeodata **ground);

// A manifest with no entries yet.
UfError uf_manifest_new(struct UfManifest **manifest);

// The entries in the contents of a `.geomap`.
UfError uf_manifest_from_bytes(const uint8_t *bytes,
                               size_t byte_count,
                               struct UfManifest **manifest);

// Adds an entry. Its file is named from the manifest's folder, and must not be outside that.
UfError uf_manifest_add(struct UfManifest *manifest,
                        const char *id,
                        const char *file,
                        struct UfAabb bounds);

// Each entry's box.
UfError uf_manifest_bounds(const struct UfManifest *manifest,
                           struct UfAabb *boxes,
                           size_t capacity,
                           size_t *count);

// One entry's id.
UfError uf_manifest_id(const struct UfManifest *manifest,
                       size_t index,
                       char *id,
                       size_t capacity,
                       size_t *count);

// One entry's file.
UfError uf_manifest_file(const struct UfManifest *manifest,
                         size_t index,
                         char *file,
                         size_t capacity,
                         size_t *count);

// The contents of a `.geomap` of these entries, of which there must be at least one.
UfError uf_manifest_to_bytes(const struct UfManifest *manifest,
                             uint8_t *bytes,
                             size_t capacity,
                             size_t *count);

// Sets the defaults. `size` is `sizeof(UfNavmeshOptions)`.
UfError uf_navmesh_options_init(struct UfNavmeshOptions *options, size_t size);

// A navmesh of triangles, with three indices each. They are joined by position, and may be wound
// either way.
UfError uf_geodata_navmesh(const struct UfVec3 *vertices,
                           size_t vertex_count,
                           const uint32_t *indices,
                           size_t index_count,
                           const struct UfNavmeshOptions *options,
                           struct UfGeodata **ground);

// A navmesh's vertices, as given.
UfError uf_geodata_vertices(const struct UfGeodata *ground,
                            struct UfVec3 *vertices,
                            size_t capacity,
                            size_t *count);

// A navmesh's indices, as given.
UfError uf_geodata_indices(const struct UfGeodata *ground,
                           uint32_t *indices,
                           size_t capacity,
                           size_t *count);

// Of a navmesh's triangles over or under a point, the one nearest in height, or -1.
UfError uf_geodata_triangle_at(const struct UfGeodata *ground, struct UfVec3 at, int32_t *triangle);

// The ways out of a navmesh's triangle.
UfError uf_geodata_portals(const struct UfGeodata *ground,
                           uint32_t triangle,
                           struct UfPortal *portals,
                           size_t capacity,
                           size_t *count);

// Where the walk's body can stand, as a navmesh that is walked by its own default body.
UfError uf_space_to_navmesh(const UfSpace *space,
                            const struct UfWalk *walk,
                            const struct UfEffort *effort,
                            struct UfGeodata **ground);

// The box and the state of a sector, counted from the oldest. `uf_space_info` has their number.
UfError uf_space_sector(const UfSpace *space, size_t index, struct UfSectorInfo *info);

// The name of a sector, counted from the oldest.
UfError uf_space_sector_name(const UfSpace *space,
                             size_t index,
                             char *name,
                             size_t capacity,
                             size_t *count);

// The name of the sector that owns a point, if any does.
UfError uf_space_sector_at(const UfSpace *space,
                           struct UfVec3 at,
                           bool *found,
                           char *name,
                           size_t capacity,
                           size_t *count);

// Adds a sector that owns a box and is not loaded yet.
UfError uf_edit_add_sector(struct UfEdit *edit, const char *name, struct UfAabb bounds);

// Takes a sector out, so that its box is empty and not merely unloaded.
UfError uf_edit_remove_sector(struct UfEdit *edit, const char *name);

// Gives a sector its ground, in place of any that it has.
UfError uf_edit_load_sector(struct UfEdit *edit, const char *name, const struct UfGeodata *ground);

// Lets go of a sector's ground. Queries under way keep it until they end.
UfError uf_edit_unload_sector(struct UfEdit *edit, const char *name);

// Bakes a world again as sectors about `sector_size` wide, and writes them beside a `.geomap`.
// Unchanged ones are skipped. Progress counts sectors.
UfError uf_space_bake_sectors(const UfSpace *space,
                              const char *path,
                              float sector_size,
                              const struct UfEffort *effort);

// Reads a `.geomap` and checks that its files are there, but loads none.
UfError uf_sectors_read(const char *path,
                        const struct UfImport *import,
                        struct UfSectors **sectors);

// The world of these sectors, with none loaded.
UfError uf_sectors_unloaded_world(const struct UfSectors *sectors,
                                  const struct UfBake *bake,
                                  struct UfWorld **world);

// Reads one sector's ground, for `uf_edit_load_sector`. A loading thread can do this.
UfError uf_sectors_load(const struct UfSectors *sectors,
                        const char *name,
                        struct UfGeodata **ground);

// Loads the sectors within `load_within` of any point in plan, and unloads those beyond
// `unload_beyond` from all, in one edit. Its changes are NULL if there was nothing to do.
// `changes` itself may be NULL.
UfError uf_sectors_keep_near(const struct UfSectors *sectors,
                             struct UfWorld *world,
                             const struct UfVec3 *points,
                             size_t count,
                             float load_within,
                             float unload_beyond,
                             struct UfChanges **changes);

// Snaps a point to imported ground as SetNet does, from any distance. On a grid that is the centre
// of its own cell or else of the first with ground, in square rings round it by z and then x. On a
// navmesh it is straight up or down, or else the nearest point. Of several sectors, its owner
// answers, or else the nearest in plan. A point stays as it is if there is no ground. New code
// wants `uf_space_settle` or `uf_space_nearest_standable`.
UfError uf_space_setnet_snap(const UfSpace *space, struct UfVec3 at, struct UfVec3 *point);

// The cells over or under a box in world units, such as a camera's.
UfError uf_map_window(const UfMapped *map, struct UfAabb area, struct UfMapRect *window);

// An empty list.
UfError uf_draw_list_new(struct UfDrawList **list);

// Empties it, and keeps its memory.
UfError uf_draw_list_clear(struct UfDrawList *list);

// Adds the instances of a layer that meet a window. The time follows the window, not the map.
UfError uf_draw_list_add(struct UfDrawList *list,
                         const UfMapped *map,
                         uint32_t layer,
                         struct UfMapRect window);

// How many batches there are.
UfError uf_draw_list_batch_count(const struct UfDrawList *list, size_t *count);

// The key that a batch's instances share.
UfError uf_draw_list_model(const struct UfDrawList *list,
                           size_t batch,
                           char *model,
                           size_t capacity,
                           size_t *count);

// A 4 x 4 matrix for each instance of a batch, as 16 floats, column by column.
UfError uf_draw_list_transforms(const struct UfDrawList *list,
                                size_t batch,
                                float *floats,
                                size_t capacity,
                                size_t *count);

// Whose each of those matrices is.
UfError uf_draw_list_instances(const struct UfDrawList *list,
                               size_t batch,
                               struct UfInstanceId *ids,
                               size_t capacity,
                               size_t *count);

// Sets the defaults. `size` is `sizeof(UfTiling)`.
UfError uf_tiling_init(struct UfTiling *options, size_t size);

// Sets the defaults. `size` is `sizeof(UfFooting)`.
UfError uf_footing_init(struct UfFooting *options, size_t size);

// An empty map with so many columns and rows, and a layer for each name, bottom first.
UfError uf_map_new(int32_t width,
                   int32_t height,
                   const char *const *names,
                   size_t layer_count,
                   const struct UfTiling *tiling,
                   struct UfMap **map);

// Reads a Tiled map, or a map document in KDL or XML, whose surface is among the options. An error
// has the line and the column.
UfError uf_map_read(const char *path, const struct UfImport *import, struct UfMap **map);

// `uf_map_read` for a file's contents. They cannot name other files.
UfError uf_map_read_bytes(const uint8_t *bytes,
                          size_t byte_count,
                          const struct UfImport *import,
                          struct UfMap **map);

// What the map's file may not have meant, a line for each thing. A world's are in
// `uf_world_warnings`.
UfError uf_map_warnings(const struct UfMap *map, char *text, size_t capacity, size_t *count);

// A map of its own with the same instances. It is cheap, so it serves as a step to undo to.
UfError uf_map_clone(const UfMapped *map, struct UfMap **clone);

// The map as a flat grid in the same place, where each cell is its highest floor that has
// headroom.
UfError uf_map_cell_grid(const UfMapped *map,
                         const struct UfFooting *footing,
                         struct UfCellGrid **grid);

// Its size.
UfError uf_map_info(const UfMapped *map, struct UfMapInfo *info);

// The name of a layer, counted from 0 at the bottom.
UfError uf_map_layer_name(const UfMapped *map,
                          uint32_t layer,
                          char *name,
                          size_t capacity,
                          size_t *count);

// A layer's instances.
UfError uf_map_instances(const UfMapped *map,
                         uint32_t layer,
                         struct UfInstance *instances,
                         size_t capacity,
                         size_t *count);

// The instance of a layer that covers a cell, if any does.
UfError uf_map_owner(const UfMapped *map,
                     uint32_t layer,
                     struct UfMapCell cell,
                     struct UfInstance *instance,
                     bool *found);

// The instance over a cell in the highest layer that has one.
UfError uf_map_top(const UfMapped *map,
                   struct UfMapCell cell,
                   struct UfInstance *instance,
                   bool *found);

// The world's y at the highest floor of a cell, unless that is empty.
UfError uf_map_surface(const UfMapped *map, struct UfMapCell cell, float *y, bool *found);

// The name of an instance's piece: in a document, the word for it.
UfError uf_map_piece_name(const UfMapped *map,
                          struct UfInstanceId id,
                          char *name,
                          size_t capacity,
                          size_t *count);

// The boxes of a layer's stamps that have a tag or a name, latest first.
UfError uf_map_landmarks(const UfMapped *map,
                         uint32_t layer,
                         const char *tag,
                         struct UfMapRect *rects,
                         size_t capacity,
                         size_t *count);

// The cell over or under a point, inside the map or not. There is none for a point that is not
// finite.
UfError uf_map_cell_at(const UfMapped *map,
                       struct UfVec3 point,
                       struct UfMapCell *cell,
                       bool *found);

// The centre of a cell in world units, on the map's plane.
UfError uf_map_cell_center(const UfMapped *map, struct UfMapCell cell, struct UfVec3 *center);

// A cell as the map's cell grid has it. They differ on hexes.
UfError uf_map_grid_cell(const UfMapped *map, struct UfMapCell cell, struct UfCell *grid_cell);

// The column and row of a cell of the map's cell grid.
UfError uf_map_column_and_row(const UfMapped *map, struct UfCell grid_cell, struct UfMapCell *cell);

// The instance that a ray hits first in a world that was made from a map, unless it hits something
// else or nothing.
UfError uf_space_instance_hit(const UfSpace *space,
                              struct UfRay ray,
                              const struct UfFilter *filter,
                              struct UfInstance *instance,
                              bool *found);

// Sets the defaults. `size` is `sizeof(UfPiece)`.
UfError uf_piece_init(struct UfPiece *options, size_t size);

// Anchors an instance of a piece at a cell of a layer, in place of any that is anchored there.
UfError uf_map_place(UfMapped *map,
                     struct UfInstanceId id,
                     const char *name,
                     const struct UfPiece *piece);

// Takes an instance out. What stood on it settles.
UfError uf_map_remove(UfMapped *map, struct UfInstanceId id);

// A small number for keeping data on each box in an array. A removed box's number is given out
// again.
size_t uf_box_id_index(UfBoxId id);

// An empty index.
UfError uf_nearby_new(struct UfNearby **index);

// How many boxes there are.
UfError uf_nearby_len(const struct UfNearby *index, size_t *count);

// Whether a box has this id.
UfError uf_nearby_contains(const struct UfNearby *index, UfBoxId id, bool *contained);

// Where a box is.
UfError uf_nearby_bounds(const struct UfNearby *index, UfBoxId id, struct UfAabb *bounds);

// Adds a box. A point is a box of no size.
UfError uf_nearby_insert(struct UfNearby *index,
                         struct UfAabb bounds,
                         UfLayers layers,
                         UfBoxId *id);

// Adds `count` boxes on the same layers, all or none.
UfError uf_nearby_insert_all(struct UfNearby *index,
                             const struct UfAabb *boxes,
                             size_t count,
                             UfLayers layers,
                             UfBoxId *ids);

// Moves or resizes a box.
UfError uf_nearby_update(struct UfNearby *index, UfBoxId id, struct UfAabb bounds);

// Moves or resizes `count` boxes, all or none.
UfError uf_nearby_update_all(struct UfNearby *index,
                             const UfBoxId *ids,
                             const struct UfAabb *boxes,
                             size_t count);

// Puts a box on other layers.
UfError uf_nearby_set_layers(struct UfNearby *index, UfBoxId id, UfLayers layers);

// Takes a box out. Its id is an error from then on.
UfError uf_nearby_remove(struct UfNearby *index, UfBoxId id);

// Takes out every box, and keeps the memory.
UfError uf_nearby_clear(struct UfNearby *index);

// A set with no members.
UfError uf_interest_new(struct UfInterest **interest);

// Makes these the members. Order and repeats do not matter.
UfError uf_interest_update(struct UfInterest *interest, const UfBoxId *ids, size_t count);

// Makes the members those within `enter` of `at`, and those already members that are still within
// `leave`.
UfError uf_interest_update_within(struct UfInterest *interest,
                                  const struct UfNearby *index,
                                  struct UfVec3 at,
                                  float enter,
                                  float leave,
                                  UfLayers layers);

// The members, in order of id.
UfError uf_interest_members(const struct UfInterest *interest,
                            UfBoxId *ids,
                            size_t capacity,
                            size_t *count);

// Those that the last update added, in order of id.
UfError uf_interest_entered(const struct UfInterest *interest,
                            UfBoxId *ids,
                            size_t capacity,
                            size_t *count);

// Those that the last update dropped, in order of id.
UfError uf_interest_left(const struct UfInterest *interest,
                         UfBoxId *ids,
                         size_t capacity,
                         size_t *count);

// Sets the defaults. `size` is `sizeof(UfWatcher)`.
UfError uf_watcher_init(struct UfWatcher *options, size_t size);

// The boxes that have a point within `radius` of `at`, in order of id.
UfError uf_nearby_within(const struct UfNearby *index,
                         struct UfVec3 at,
                         float radius,
                         UfLayers layers,
                         UfBoxId *ids,
                         size_t capacity,
                         size_t *count);

// The boxes that share a point with `area`, in order of id.
UfError uf_nearby_in_box(const struct UfNearby *index,
                         struct UfAabb area,
                         UfLayers layers,
                         UfBoxId *ids,
                         size_t capacity,
                         size_t *count);

// The boxes that have a point in a cone, in order of id.
UfError uf_nearby_in_cone(const struct UfNearby *index,
                          struct UfCone cone,
                          UfLayers layers,
                          UfBoxId *ids,
                          size_t capacity,
                          size_t *count);

// Up to `most` boxes within a distance of `at`, nearest first. The distance may be infinite.
UfError uf_nearby_nearest(const struct UfNearby *index,
                          struct UfVec3 at,
                          size_t most,
                          float within,
                          UfLayers layers,
                          struct UfNeighbor *neighbors,
                          size_t capacity,
                          size_t *count);

// The boxes that a ray touches, in the order that it enters them.
UfError uf_nearby_along_ray(const struct UfNearby *index,
                            struct UfRay ray,
                            UfLayers layers,
                            struct UfNeighbor *neighbors,
                            size_t capacity,
                            size_t *count);

// The pairs of boxes that share a point, sorted.
UfError uf_nearby_pairs(const struct UfNearby *index,
                        UfLayers layers,
                        struct UfBoxPair *pairs,
                        size_t capacity,
                        size_t *count);

// The boxes that are in a cone and in its eye's sight, in order of id. Boxes do not hide each
// other.
UfError uf_nearby_perceive(const struct UfNearby *index,
                           const UfSpace *space,
                           struct UfCone cone,
                           const struct UfWatcher *watcher,
                           const struct UfFilter *filter,
                           UfBoxId *ids,
                           size_t capacity,
                           size_t *count);

// Sets the defaults. `size` is `sizeof(UfFilter)`.
UfError uf_filter_init(struct UfFilter *options, size_t size);

// Searches once for every point whose route to the goal costs at most `radius`, which may be
// infinite.
UfError uf_space_flow_field(const UfSpace *space,
                            const struct UfGoal *goal,
                            float radius,
                            const struct UfWalk *walk,
                            struct UfFlowField **field);

// Complete, or why the goal did not settle.
UfError uf_flow_field_status(const struct UfFlowField *field, UfStatus *status);

// The direction and the cost left at a point, if the field has a way from there.
UfError uf_flow_field_heading(const struct UfFlowField *field,
                              struct UfVec3 at,
                              struct UfHeading *heading,
                              bool *found);

// The whole way from a point, with no search. Beyond the radius its budget is spent.
UfError uf_flow_field_path(const struct UfFlowField *field,
                           struct UfVec3 from,
                           struct UfPath *path,
                           UfStatus *status);

// A follower that goes through some points, such as a patrol's, or through none yet. One that
// stops at links waits there for `uf_follower_finish_segment`.
UfError uf_follower_new(const struct UfVec3 *points,
                        size_t count,
                        UfBool stopping_at_links,
                        struct UfFollower **follower);

// Starts on a copy of a path.
UfError uf_follower_follow(struct UfFollower *follower, const struct UfPath *path);

// Moves from `position` by `distance` world units, or until it arrives or must wait.
UfError uf_follower_step(struct UfFollower *follower,
                         struct UfVec3 position,
                         float distance,
                         struct UfVec3 *next);

// Counts the current segment as done and gives its end, unless it had arrived.
UfError uf_follower_finish_segment(struct UfFollower *follower, struct UfVec3 *end, bool *found);

// How far it has come.
UfError uf_follower_info(const struct UfFollower *follower, struct UfFollowerInfo *info);

// Makes it the plain point at the origin. `size` is `sizeof(UfGoal)`.
UfError uf_goal_init(struct UfGoal *options, size_t size);

// An empty path, for searches to fill.
UfError uf_path_new(struct UfPath **path);

// Its status and its measures.
UfError uf_path_info(const struct UfPath *path, struct UfPathInfo *info);

// The settled start, each corner and the end, on the ground. Between them that may rise and fall.
UfError uf_path_points(const struct UfPath *path,
                       struct UfVec3 *points,
                       size_t capacity,
                       size_t *count);

// The stretch from each point to the next.
UfError uf_path_segments(const struct UfPath *path,
                         struct UfSegment *segments,
                         size_t capacity,
                         size_t *count);

// Finds the way to a goal, or why there is none.
UfError uf_space_path(const UfSpace *space,
                      struct UfVec3 from,
                      const struct UfGoal *goal,
                      const struct UfWalk *walk,
                      struct UfPath *path,
                      UfStatus *status);

// Fills another path with this one and the points that keep each segment within a step of the
// ground.
UfError uf_space_follow_ground(const UfSpace *space,
                               const struct UfPath *path,
                               struct UfPath *followed);

// Whether a path that was found in any version of this world can be walked in this one.
UfError uf_space_is_valid(const UfSpace *space, const struct UfPath *path, bool *valid);

// Starts a search to run a little at a time. It finds the path that one call would.
UfError uf_space_begin_path(const UfSpace *space,
                            struct UfVec3 from,
                            const struct UfGoal *goal,
                            const struct UfWalk *walk,
                            struct UfPathSearch **search);

// Takes up to `steps` more steps, and fills `path` with the result so far. The status is that of a
// spent budget until the search has ended.
UfError uf_path_search_resume(struct UfPathSearch *search,
                              uint64_t steps,
                              struct UfPath *path,
                              UfStatus *status);

// Whether nothing that stops sight lies between two exact points. It is symmetric.
UfError uf_space_line_of_sight(const UfSpace *space,
                               struct UfVec3 from,
                               struct UfVec3 to,
                               const struct UfFilter *filter,
                               bool *visible);

// `uf_space_line_of_sight` for `count` pairs of points.
UfError uf_space_lines_of_sight(const UfSpace *space,
                                const struct UfVec3 *from,
                                const struct UfVec3 *to,
                                size_t count,
                                const struct UfFilter *filter,
                                const struct UfEffort *effort,
                                bool *visible);

// The first thing on a ray.
UfError uf_space_raycast(const UfSpace *space,
                         struct UfRay ray,
                         const struct UfFilter *filter,
                         struct UfHit *hit);

// `uf_space_raycast` for `count` rays.
UfError uf_space_raycast_many(const UfSpace *space,
                              const struct UfRay *rays,
                              size_t count,
                              const struct UfFilter *filter,
                              const struct UfEffort *effort,
                              struct UfHit *hits);

// The first upward-facing surface at or under a point, kinematic props included.
UfError uf_space_ground_below(const UfSpace *space,
                              struct UfVec3 at,
                              const struct UfFilter *filter,
                              struct UfHit *hit);

// The upward-facing surface nearest in height over or under a point. A tie goes to the lower.
UfError uf_space_nearest_floor(const UfSpace *space,
                               struct UfVec3 at,
                               const struct UfFilter *filter,
                               struct UfHit *hit);

// Whether the body can stand at a point, give or take an eighth of its height up or down.
UfError uf_space_walkable(const UfSpace *space,
                          struct UfVec3 at,
                          const struct UfWalk *walk,
                          bool *walkable);

// Why the body cannot stand at a point.
UfError uf_space_why_not(const UfSpace *space,
                         struct UfVec3 at,
                         const struct UfWalk *walk,
                         struct UfRefusal *refusal);

// The same as a sentence for people, which is empty if the body can stand there.
UfError uf_space_why_not_text(const UfSpace *space,
                              struct UfVec3 at,
                              const struct UfWalk *walk,
                              char *text,
                              size_t capacity,
                              size_t *count);

// Where a walking query would put a point: nearby, and never through a wall or a ceiling.
UfError uf_space_settle(const UfSpace *space,
                        struct UfVec3 at,
                        const struct UfWalk *walk,
                        struct UfVec3 *point,
                        bool *found);

// The nearest point within a distance at which the body can stand, whatever is between.
UfError uf_space_nearest_standable(const UfSpace *space,
                                   struct UfVec3 at,
                                   float within,
                                   const struct UfWalk *walk,
                                   struct UfVec3 *point,
                                   bool *found);

// A point within `radius` of `center` that the body can reach from there. A seed always gives the
// same one.
UfError uf_space_random_point(const UfSpace *space,
                              struct UfVec3 center,
                              float radius,
                              uint64_t seed,
                              const struct UfWalk *walk,
                              struct UfVec3 *point,
                              bool *found);

// Everywhere that the walk's body can stand, largest first. It goes over the whole world.
UfError uf_space_islands(const UfSpace *space,
                         const struct UfWalk *walk,
                         const struct UfEffort *effort,
                         struct UfIsland *islands,
                         size_t capacity,
                         size_t *count);

// Sets the defaults. `size` is `sizeof(UfWalk)`.
UfError uf_walk_init(struct UfWalk *options, size_t size);

// The body to ask with when there is no other. On imported ground it is a point that goes wherever
// the data leads. Copy its measures to a walk.
UfError uf_space_default_body(const UfSpace *space, struct UfBody *body);

// Whether the body gets there without turning in plan: complete, blocked, or a bad end.
UfError uf_space_straight_walk(const UfSpace *space,
                               struct UfVec3 from,
                               struct UfVec3 to,
                               const struct UfWalk *walk,
                               UfStatus *status);

// Moves the body over the ground toward `to`, whose height is ignored. At a wall or a ledge it
// slides along.
UfError uf_space_move_along_ground(const UfSpace *space,
                                   struct UfVec3 from,
                                   struct UfVec3 to,
                                   const struct UfWalk *walk,
                                   struct UfMovement *movement);

// `uf_space_move_along_ground` for `count` bodies. In a large world it is faster than a call for
// each.
UfError uf_space_moves_along_ground(const UfSpace *space,
                                    const struct UfVec3 *from,
                                    const struct UfVec3 *to,
                                    size_t count,
                                    const struct UfWalk *walk,
                                    const struct UfEffort *effort,
                                    struct UfMovement *movements);

// Whether any route leads from one point to another: complete if so. For a prepared body it is a
// look-up.
UfError uf_space_reachable(const UfSpace *space,
                           struct UfVec3 from,
                           struct UfVec3 to,
                           const struct UfWalk *walk,
                           UfStatus *status);

// Where the islands of two points come closest, if they are unreachable from each other. It goes
// over both whole, so it suits tools and messages.
UfError uf_space_closest_gap(const UfSpace *space,
                             struct UfVec3 from,
                             struct UfVec3 to,
                             const struct UfWalk *walk,
                             struct UfGap *gap,
                             bool *found);

// The stable name of a status, such as "bad_goal".
UfError uf_status_name(UfStatus status, char *name, size_t capacity, size_t *count);

// Moves by `offset`.
struct UfTransform uf_transform_translation(struct UfVec3 offset);

// Scales each axis about the origin. A negative factor mirrors.
struct UfTransform uf_transform_scale(struct UfVec3 factors);

// Turns about the Y axis, counter-clockwise as seen from above. Quarter turns are exact.
struct UfTransform uf_transform_turn(float degrees);

// Turns by a quaternion, which need not have length 1.
struct UfTransform uf_transform_rotation(float x, float y, float z, float w);

// One transform followed by another.
struct UfTransform uf_transform_then(struct UfTransform first, struct UfTransform next);

// Sets the defaults. `size` is `sizeof(UfGridOptions)`.
UfError uf_grid_options_init(struct UfGridOptions *options, size_t size);

// An empty grid with an empty palette.
UfError uf_voxel_grid_new(const struct UfGridOptions *options, struct UfVoxelGrid **grid);

// The voxels of a MagicaVoxel file or a Sponge schematic, as a grid with no edge.
UfError uf_voxel_grid_read(const char *path,
                           const struct UfImport *import,
                           struct UfVoxelGrid **grid);

// A grid of its own with the same blocks. It takes constant time.
UfError uf_voxels_clone(const UfVoxels *voxels, struct UfVoxelGrid **grid);

// The cells from `min` to `max`, both included, as a grid of that size whose cell zero is `min`.
UfError uf_voxels_copy_region(const UfVoxels *voxels,
                              struct UfCell min,
                              struct UfCell max,
                              struct UfVoxelGrid **grid);

// Sets the defaults. `size` is `sizeof(UfMeshOptions)`.
UfError uf_mesh_options_init(struct UfMeshOptions *options, size_t size);

// An empty mesh, to fill.
UfError uf_voxel_mesh_new(struct UfVoxelMesh **mesh);

// Meshes the whole grid. That is refused past 2^24 quads.
UfError uf_voxels_mesh(const UfVoxels *voxels,
                       const struct UfMeshOptions *options,
                       struct UfVoxelMesh *mesh);

// Meshes one chunk, taking its neighbours into account.
UfError uf_voxels_chunk_mesh(const UfVoxels *voxels,
                             struct UfCell chunk,
                             const struct UfMeshOptions *options,
                             struct UfVoxelMesh *mesh);

// The number of quads, from which the sizes of the buffers follow.
UfError uf_voxel_mesh_quad_count(const struct UfVoxelMesh *mesh, size_t *count);

// Each vertex's position, in world units.
UfError uf_voxel_mesh_positions(const struct UfVoxelMesh *mesh,
                                struct UfVec3 *positions,
                                size_t capacity,
                                size_t *count);

// Each vertex's unit normal.
UfError uf_voxel_mesh_normals(const struct UfVoxelMesh *mesh,
                              struct UfVec3 *normals,
                              size_t capacity,
                              size_t *count);

// Each vertex's colour: that of its block, without occlusion.
UfError uf_voxel_mesh_colors(const struct UfVoxelMesh *mesh,
                             struct UfColor *colors,
                             size_t capacity,
                             size_t *count);

// Each vertex's texture coordinates.
UfError uf_voxel_mesh_uvs(const struct UfVoxelMesh *mesh,
                          struct UfUv *uvs,
                          size_t capacity,
                          size_t *count);

// Each vertex's ambient occlusion, from 0 (open) to 1. There is none unless the grid has it turned
// on.
UfError uf_voxel_mesh_occlusion(const struct UfVoxelMesh *mesh,
                                float *occlusion,
                                size_t capacity,
                                size_t *count);

// Three vertices for each triangle.
UfError uf_voxel_mesh_indices(const struct UfVoxelMesh *mesh,
                              uint32_t *indices,
                              size_t capacity,
                              size_t *count);

// The parts to draw, opaque ones first and then by material.
UfError uf_voxel_mesh_submeshes(const struct UfVoxelMesh *mesh,
                                struct UfSubmesh *submeshes,
                                size_t capacity,
                                size_t *count);

// The name of a submesh's material, which is empty for the default one.
UfError uf_voxel_mesh_material(const struct UfVoxelMesh *mesh,
                               size_t submesh,
                               char *name,
                               size_t capacity,
                               size_t *count);

// Sets the defaults. `size` is `sizeof(UfBlockType)`.
UfError uf_block_type_init(struct UfBlockType *options, size_t size);

// Adds an entry to the palette, or replaces the one of the same name. There is room for 65,535.
UfError uf_voxels_add_block(UfVoxels *voxels,
                            const char *name,
                            const struct UfBlockType *block_type,
                            UfBlock *block);

// The block with a name.
UfError uf_voxels_block(const UfVoxels *voxels, const char *name, UfBlock *block);

// The name of a block of the palette.
UfError uf_voxels_block_name(const UfVoxels *voxels,
                             UfBlock block,
                             char *name,
                             size_t capacity,
                             size_t *count);

// The block in a cell. Cells out of bounds are empty.
UfError uf_voxels_get(const UfVoxels *voxels, struct UfCell cell, UfBlock *block);

// Copies the cells from `min` to `max`, both included, which must be `count` in all. x changes
// fastest and z slowest.
UfError uf_voxels_read_region(const UfVoxels *voxels,
                              struct UfCell min,
                              struct UfCell max,
                              UfBlock *blocks,
                              size_t count);

// The cells from `min` to `max`, both included, that are not empty.
UfError uf_voxels_blocks_in(const UfVoxels *voxels,
                            struct UfCell min,
                            struct UfCell max,
                            struct UfVoxel *found,
                            size_t capacity,
                            size_t *count);

// How many of the cells from `min` to `max` hold each block that is there.
UfError uf_voxels_count_blocks(const UfVoxels *voxels,
                               struct UfCell min,
                               struct UfCell max,
                               struct UfBlockCount *counts,
                               size_t capacity,
                               size_t *count);

// The tight box of all blocks in world units, if there are any.
UfError uf_voxels_bounds(const UfVoxels *voxels, struct UfAabb *bounds, bool *found);

// The cell that holds a point, unless that is out of bounds.
UfError uf_voxels_cell_at(const UfVoxels *voxels,
                          struct UfVec3 point,
                          struct UfCell *cell,
                          bool *found);

// The centre of a cell, in world units.
UfError uf_voxels_cell_center(const UfVoxels *voxels, struct UfCell cell, struct UfVec3 *center);

// The first block of any kind along a ray.
UfError uf_voxels_raycast(const UfVoxels *voxels, struct UfRay ray, struct UfVoxelHit *hit);

// Moves a box by `motion`, and reports the first block that stops bodies in its way.
UfError uf_voxels_sweep_box(const UfVoxels *voxels,
                            struct UfAabb moving,
                            struct UfVec3 motion,
                            struct UfSweepHit *hit);

// The sorted keys of the chunks that hold a block. A key is a cell divided by the chunk size,
// rounded down.
UfError uf_voxels_chunks(const UfVoxels *voxels,
                         struct UfCell *chunks,
                         size_t capacity,
                         size_t *count);

// The sorted keys of the chunks whose mesh has changed since their flag was cleared. For a world's
// voxels use `uf_changes_chunks` instead.
UfError uf_voxels_dirty_chunks(const UfVoxels *voxels,
                               struct UfCell *chunks,
                               size_t capacity,
                               size_t *count);

// Sets the defaults. `size` is `sizeof(UfPasteOptions)`.
UfError uf_paste_options_init(struct UfPasteOptions *options, size_t size);

// Puts a block in a cell, which must be in bounds.
UfError uf_voxels_set(UfVoxels *voxels, struct UfCell cell, UfBlock block);

// Puts each of `count` blocks in its cell, all or none.
UfError uf_voxels_set_many(UfVoxels *voxels,
                           const struct UfCell *cells,
                           const UfBlock *blocks,
                           size_t count);

// Fills the cells from `min` to `max`, both included. Like every fill, it stops at the grid's
// edge.
UfError uf_voxels_fill_box(UfVoxels *voxels, struct UfCell min, struct UfCell max, UfBlock block);

// Fills the cells whose centres are within `radius` of `center`, in world units.
UfError uf_voxels_fill_sphere(UfVoxels *voxels, struct UfVec3 center, float radius, UfBlock block);

// Fills the cells whose centres are in the cylinder with flat ends at `from` and `to`, in world
// units.
UfError uf_voxels_fill_cylinder(UfVoxels *voxels,
                                struct UfVec3 from,
                                struct UfVec3 to,
                                float radius,
                                UfBlock block);

// Fills the cells of a straight line, both ends included.
UfError uf_voxels_fill_line(UfVoxels *voxels, struct UfCell from, struct UfCell to, UfBlock block);

// Fills terrain in the box from `min` to `max`, with strata from the surface down. `heights` has
// the y of the first cell above the ground for each column of the box, with x changing fastest.
UfError uf_voxels_fill_from_heights(UfVoxels *voxels,
                                    struct UfCell min,
                                    struct UfCell max,
                                    const struct UfStratum *strata,
                                    size_t stratum_count,
                                    const int32_t *heights,
                                    size_t height_count);

// Replaces the cells from `min` to `max`, both included. In `blocks`, x changes fastest and z
// slowest.
UfError uf_voxels_write_region(UfVoxels *voxels,
                               struct UfCell min,
                               struct UfCell max,
                               const UfBlock *blocks,
                               size_t count);

// Writes the blocks of `source` with its cell zero at `at`. They are matched by name, and added to
// the palette if they are new.
UfError uf_voxels_paste(UfVoxels *voxels,
                        struct UfCell at,
                        const UfVoxels *source,
                        const struct UfPasteOptions *options);

// Moves every block by whole cells. Those that leave a bounded grid are lost.
UfError uf_voxels_translate(UfVoxels *voxels, struct UfCell by);

// Reverses the order of the cells along an axis.
UfError uf_voxels_mirror(UfVoxels *voxels, UfAxis axis);

// Turns by quarter turns, counter-clockwise as seen from the positive end of the axis.
UfError uf_voxels_rotate(UfVoxels *voxels, UfAxis axis, int32_t quarter_turns);

// Empties every cell, and keeps the palette.
UfError uf_voxels_clear(UfVoxels *voxels);

// Clears the dirty flag of every chunk.
UfError uf_voxels_clear_all_dirty(UfVoxels *voxels);

// Clears the dirty flag of one chunk.
UfError uf_voxels_clear_dirty(UfVoxels *voxels, struct UfCell chunk);

// The space as it is now, for queries that must agree with each other, or to go back to. It is
// cheap.
UfError uf_space_snapshot(const UfSpace *space, struct UfSnapshot **snapshot);

// A world of its own that starts from here, and costs only what comes to differ.
UfError uf_space_fork(const UfSpace *space, struct UfWorld **world);

// Goes back to an earlier snapshot, or on to a fork. It counts as an edit, and ids that were given
// out since are not given out again.
UfError uf_world_restore(struct UfWorld *world, const UfSpace *space);

// Derives the ground of the walk's body everywhere, and keeps it through later edits. No query
// then pays for that, and "unreachable" is a look-up. An edit that has begun can no longer be
// committed.
UfError uf_world_prepare(struct UfWorld *world,
                         const struct UfWalk *walk,
                         const struct UfEffort *effort);

// Stops keeping the walk's body prepared. A world that was made from a map keeps it.
UfError uf_world_unprepare(struct UfWorld *world, const struct UfWalk *walk);

// Builds now what each mesh would otherwise build when the first ray or sight line meets it.
UfError uf_space_prepare_rays(const UfSpace *space);

// Sets the defaults. `size` is `sizeof(UfBake)`.
UfError uf_bake_init(struct UfBake *options, size_t size);

// Starts on an empty level.
UfError uf_world_builder_new(struct UfWorldBuilder **builder);

// Adds a prop. `uf_space_props` lists them in the same order.
UfError uf_world_builder_prop(struct UfWorldBuilder *builder,
                              const struct UfShape *shape,
                              const struct UfProp *prop);

// Sets the world's voxels. Without this it has an empty, unbounded grid with blocks of size 1.
UfError uf_world_builder_voxels(struct UfWorldBuilder *builder, const UfVoxels *voxels);

// Gives the world a flat grid of squares as its ground, which edits can change.
UfError uf_world_builder_cells(struct UfWorldBuilder *builder, const UfCells *cells);

// Gives the world imported ground, as a sector with an empty name.
UfError uf_world_builder_geodata(struct UfWorldBuilder *builder, const struct UfGeodata *ground);

// Adds a loaded sector that owns a box, which is usually its ground's bounds.
UfError uf_world_builder_sector(struct UfWorldBuilder *builder,
                                const char *name,
                                const struct UfGeodata *ground,
                                struct UfAabb bounds);

// Makes the world from an authored map, whose instances and cell grid it keeps in step through
// edits.
UfError uf_world_builder_map(struct UfWorldBuilder *builder,
                             const UfMapped *map,
                             const struct UfFooting *footing);

// Bakes the world. The builder stays as it is.
UfError uf_world_builder_build(const struct UfWorldBuilder *builder,
                               const struct UfBake *bake,
                               const struct UfEffort *effort,
                               struct UfWorld **world);

// Figures on the space as it is now.
UfError uf_space_info(const UfSpace *space, struct UfSpaceInfo *info);

// The tight box of all voxels, props and loaded sectors, if there are any. It goes over them all.
UfError uf_space_bounds(const UfSpace *space, struct UfAabb *bounds, bool *found);

// Every prop, oldest first.
UfError uf_space_props(const UfSpace *space, UfPropId *ids, size_t capacity, size_t *count);

// The oldest prop with a name, or 0.
UfError uf_space_prop_named(const UfSpace *space, const char *name, UfPropId *id);

// A prop's name, which is empty if it has none.
UfError uf_space_prop_name(const UfSpace *space,
                           UfPropId id,
                           char *name,
                           size_t capacity,
                           size_t *count);

// Every link that was placed by hand, oldest first.
UfError uf_space_links(const UfSpace *space, UfLinkId *ids, size_t capacity, size_t *count);

// Starts an edit of the world as it is now.
UfError uf_world_begin_edit(const struct UfWorld *world, struct UfEdit **edit);

// Applies an edit whole, or not at all. It is refused if the world has changed since the edit
// began, so an edit is committed once. It must still be freed. `changes` may be NULL.
UfError uf_world_commit(struct UfWorld *world,
                        struct UfEdit *edit,
                        const struct UfEffort *effort,
                        struct UfChanges **changes);

// Adds a prop. If the edit is abandoned, its id may later be given to another.
UfError uf_edit_add(struct UfEdit *edit,
                    const struct UfShape *shape,
                    const struct UfProp *prop,
                    UfPropId *id);

// Takes a prop out.
UfError uf_edit_remove(struct UfEdit *edit, UfPropId id);

// Gives a prop a new transform in place of its old one. For a kinematic prop nothing is baked.
UfError uf_edit_place(struct UfEdit *edit, UfPropId id, struct UfTransform transform);

// Puts another prop under an id, for instance a door that now stops nothing.
UfError uf_edit_replace(struct UfEdit *edit,
                        UfPropId id,
                        const struct UfShape *shape,
                        const struct UfProp *prop);

// Names an area, from 0 to 255, and sets its default cost. Costs multiply length, and those under
// 1 count as 1.
UfError uf_edit_define_area(struct UfEdit *edit, uint32_t area, const char *name, float cost);

// Gives an area to the floors in a volume, now and after later edits.
UfError uf_edit_paint_area(struct UfEdit *edit, struct UfAabb volume, uint32_t area);

// Gives a cost to the floors in a volume. It multiplies their area's cost, so 1 wipes it off.
UfError uf_edit_paint_cost(struct UfEdit *edit, struct UfAabb volume, float cost);

// The sorted keys of exactly the voxel chunks whose mesh is now different.
UfError uf_changes_chunks(const struct UfChanges *changes,
                          struct UfCell *chunks,
                          size_t capacity,
                          size_t *count);

// Whether to ask again for a path that held before the edit.
UfError uf_changes_affects(const struct UfChanges *changes,
                           const struct UfPath *path,
                           bool *affected);

// Sets the defaults. `size` is `sizeof(UfImport)`.
UfError uf_import_init(struct UfImport *options, size_t size);

// Reads a level of any format and bakes it, or loads a saved world. A map document or a Tiled map
// gives a world that keeps its map.
UfError uf_world_open(const char *path,
                      const struct UfImport *import,
                      const struct UfBake *bake,
                      const struct UfEffort *effort,
                      struct UfWorld **world);

// `uf_world_open` for a file's contents. They cannot name other files.
UfError uf_world_open_bytes(const uint8_t *bytes,
                            size_t byte_count,
                            const struct UfImport *import,
                            const struct UfBake *bake,
                            const struct UfEffort *effort,
                            struct UfWorld **world);

// What the reader left out of the world's file or changed, a line for each kind of thing.
UfError uf_world_warnings(const struct UfWorld *world, char *text, size_t capacity, size_t *count);

// Saves the world as a `.ufw`. Whatever happens, the file is the old one or the new one.
UfError uf_space_save(const UfSpace *space, const char *path);

// The contents of that file. The same world always gives the same bytes. Each call makes them
// anew.
UfError uf_space_to_bytes(const UfSpace *space, uint8_t *bytes, size_t capacity, size_t *count);

// Writes the world's geometry as the `.obj` or `.glb` that the path names, to look at.
UfError uf_space_export(const UfSpace *space, const char *path);

// Sets the defaults. `size` is `sizeof(UfLink)`.
UfError uf_link_init(struct UfLink *options, size_t size);

// Adds a link. It serves a body whenever that can stand at both ends.
UfError uf_edit_add_link(struct UfEdit *edit,
                         struct UfVec3 from,
                         struct UfVec3 to,
                         const struct UfLink *link,
                         UfLinkId *id);

// Takes a link out.
UfError uf_edit_remove_link(struct UfEdit *edit, UfLinkId id);

// Switches a link on or off. Nothing is baked.
UfError uf_edit_set_link_enabled(struct UfEdit *edit, UfLinkId id, UfBool enabled);

// Sets the defaults. `size` is `sizeof(UfProp)`.
UfError uf_prop_init(struct UfProp *options, size_t size);

// Triangles, with three indices each, counter-clockwise from outside. They are solid where they
// close up.
UfError uf_shape_mesh(const struct UfVec3 *vertices,
                      size_t vertex_count,
                      const uint32_t *indices,
                      size_t index_count,
                      struct UfShape **shape);

// A solid box.
UfError uf_shape_cuboid(struct UfAabb bounds, struct UfShape **shape);

// A copy of a small voxel grid, such as a vehicle.
UfError uf_shape_voxels(const UfVoxels *voxels, struct UfShape **shape);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* UNDERFOOT_H */
