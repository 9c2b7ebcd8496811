// DetourCrowd behind a C interface, with the agent and the "good" avoidance of Recast's demo.

#include <memory>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

extern "C" {

void crowd_free(dtCrowd* crowd) { delete crowd; }

// `ends` holds each agent's start and goal. The navmesh must outlive the crowd.
dtCrowd* crowd_new(dtNavMesh* mesh, const float* ends, int count, float radius, float height, float speed) {
    auto crowd = std::make_unique<dtCrowd>();
    if (!crowd->init(count, radius, mesh)) return nullptr;
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 3;
    crowd->setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams agent{};
    agent.radius = radius;
    agent.height = height;
    agent.maxAcceleration = 8.0f;
    agent.maxSpeed = speed;
    agent.collisionQueryRange = 12.0f * radius;
    agent.pathOptimizationRange = 30.0f * radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        DT_CROWD_OBSTACLE_AVOIDANCE;
    for (int index = 0; index < count; ++index, ends += 6) {
        dtPolyRef polygon = 0;
        float goal[3];
        crowd->getNavMeshQuery()->findNearestPoly(ends + 3, crowd->getQueryExtents(), crowd->getFilter(0),
                                                  &polygon, goal);
        if (crowd->addAgent(ends, &agent) != index || !crowd->requestMoveTarget(index, polygon, goal))
            return nullptr;
    }
    return crowd.release();
}

// Steps, and writes every agent's position.
void crowd_step(dtCrowd* crowd, float seconds, float* positions) {
    crowd->update(seconds, nullptr);
    for (int index = 0; index < crowd->getAgentCount(); ++index)
        dtVcopy(positions + 3 * index, crowd->getAgent(index)->npos);
}

} // extern "C"
