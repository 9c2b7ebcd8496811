namespace Underfoot;

/// <summary>
/// A call that the library refused. It changed nothing, and the message names the input and the cause.
/// </summary>
public sealed class UnderfootException : Exception
{
    internal UnderfootException(ErrorKind kind, string message) : base(message) => Kind = kind;

    /// <summary>What sort of thing went wrong.</summary>
    public ErrorKind Kind { get; }
}
