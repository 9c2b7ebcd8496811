using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

// Runs each public static method of each class whose name ends in "Tests". Its argument is the checkout.
internal static class Program
{
    public static string Checkout;

    private static int Main(string[] arguments)
    {
        Checkout = arguments[0];
        var classes = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"));
        var tests = classes.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        var failed = 0;
        foreach (var test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException thrown)
            {
                failed++;
                Console.WriteLine($"{test.DeclaringType}.{test.Name} failed: {thrown.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Count - failed} of {tests.Count} tests passed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }
}

internal static class Check
{
    public static void That(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line}");
    }

    public static void Equal<T>(T expected, T found, [CallerLineNumber] int line = 0)
    {
        if (!Equals(expected, found)) throw new Exception($"line {line}: expected {expected}, but found {found}");
    }

    public static void Near(float expected, float? found, float leeway = 1e-3f, [CallerLineNumber] int line = 0)
    {
        if (!(found.HasValue && Math.Abs(expected - found.Value) <= leeway)) Equal(expected, found, line);
    }

    public static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"line {line}: no {typeof(T).Name}");
    }

    // A folder of real files beside the checkout, unless it is missing.
    public static string Shared(string name)
    {
        var path = Path.Combine(Program.Checkout, "../shared", name);
        if (Directory.Exists(path)) return path;
        if (Environment.GetEnvironmentVariable("CI") != null) throw new DirectoryNotFoundException(path);
        Console.WriteLine($"skipped: {path} is missing");
        return null;
    }
}
