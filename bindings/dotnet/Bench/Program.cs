// Times the same sight lines from C# and from Rust, by turns, in each thread's processor time. It runs on Linux.
// Its argument is the Rust program, which also writes the world, the lines and their answers.
using System.Diagnostics;
using System.Runtime.InteropServices;
using Underfoot;

const int Rounds = 101, ThreadClock = 3;
var folder = Directory.CreateTempSubdirectory().FullName;
var piped = new ProcessStartInfo(args[0], [folder]) { RedirectStandardInput = true, RedirectStandardOutput = true };
using var rust = Process.Start(piped)!;
TimeRust();
using var world = World.Open($"{folder}/world.ufw");
using var snapshot = world.Snapshot();
var ends = MemoryMarshal.Cast<byte, Vec3>(File.ReadAllBytes($"{folder}/lines").AsSpan()).ToArray();
var expected = File.ReadAllBytes($"{folder}/answers");
Console.WriteLine($"{expected.Count(it => it == 1)} of {expected.Length} lines are clear; medians of {Rounds} rounds");

Race("World", world, null);
Race("Snapshot", snapshot, null);
Race("World, with a filter", world, new Filter());
rust.StandardInput.Close();
Directory.Delete(folder, recursive: true);

void Race(string name, QuerySpace space, Filter? filter)
{
    var rounds = Enumerable.Range(0, Rounds).Select(_ => (Rust: TimeRust(), Ours: Time(space, filter))).ToList();
    double Median(Func<(double Rust, double Ours), double> figure) =>
        rounds.Select(figure).Order().ElementAt(Rounds / 2);
    var more = Median(it => it.Ours - it.Rust);
    Console.WriteLine($"{name}: Rust {Median(it => it.Rust):0} ns, C# {Median(it => it.Ours):0} ns, {more:0} ns more");
}

double TimeRust()
{
    rust.StandardInput.WriteLine();
    return double.Parse(rust.StandardOutput.ReadLine()!);
}

double Time(QuerySpace space, Filter? filter)
{
    var (points, answers) = (ends, new bool[expected.Length]);
    var start = Now();
    for (var line = 0; line < answers.Length; line++)
    {
        var (from, to) = (points[2 * line], points[(2 * line) + 1]);
        answers[line] = filter is null ? space.LineOfSight(from, to) : space.LineOfSight(from, to, filter);
    }
    var elapsed = Now() - start;
    return answers.SequenceEqual(expected.Select(answer => answer == 1))
        ? elapsed / answers.Length
        : throw new Exception("The answers differ from Rust's.");
}

static unsafe double Now()
{
    var time = stackalloc long[2];
    return clock_gettime(ThreadClock, time) == 0
        ? (time[0] * 1e9) + time[1]
        : throw new Exception("There is no thread clock.");
}

[DllImport("libc")]
static extern unsafe int clock_gettime(int clock, long* time);
