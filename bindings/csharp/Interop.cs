// What C# needs beside Native.cs: truths, text, arrays and exceptions.
using System;
using System.Text;

namespace Brickyard {

/// <summary>C's one-byte bool, which keeps every struct blittable.</summary>
public struct Bool {
  byte value;
  public static implicit operator bool(Bool truth) => truth.value != 0;
  public static implicit operator Bool(bool truth) => new Bool { value = (byte)(truth ? 1 : 0) };
}

public sealed class BrickyardException : Exception {
  public readonly ByStatus Status;
  public BrickyardException(ByStatus status, string message) : base(message) { Status = status; }
}

public static unsafe class Interop {
  /// <summary>Throws unless the call succeeded.</summary>
  public static void Check(this ByStatus status) {
    if (status != ByStatus.Ok) throw new BrickyardException(status, Text(Native.LastError()));
  }

  /// <summary>A copy of one of the library's strings, or null.</summary>
  public static string Text(byte* utf8) {
    if (utf8 == null) return null;
    int length = 0;
    while (utf8[length] != 0) ++length;
    return Encoding.UTF8.GetString(utf8, length);
  }

  /// <summary>A string as the library takes it, or null.</summary>
  public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
}

}
