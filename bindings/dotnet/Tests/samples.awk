# Writes the C# in SetNet.GeoData's description, unchanged, as methods for SampleTests.cs.
# A sample runs from a declaration of `geo` or `world` to the next, and returns that variable.
function finish() { if (count) print "return " variable ";\n}," }
BEGIN {
    print "using Underfoot.SetNet.GeoData;\nusing Underfoot.SetNet.PathFinding;\nusing SetNet = Underfoot.SetNet;"
    print "internal static partial class SampleTests {\nprivate static readonly System.Func<IGeoData>[] s_samples = {"
}
/^ *(var|IGeoData) (geo|world) =/ { finish(); count++; variable = $2; print "() => {"; print; next }
count && (/^ *(\.|\/\/)/ || /\);( *\/\/.*)?\r?$/)
END { finish(); print "};\n}" }
