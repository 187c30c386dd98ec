// Breach PACKAGE SAVE: breach.c in C#.
using System;
using System.Globalization;
using Brickyard;

static unsafe class Breach {
  static void Remesh(Mesher mesher, ByVec3 eye) {
    ByMeshChanges changes = mesher.Update(new ByView { Eye = eye, Detail = 25 });
    uint triangles = 0;
    for (uint i = 0; i < changes.MeshCount; ++i) triangles += changes.Meshes[i].IndexCount / 3;
    Console.WriteLine($"{changes.MeshCount} meshes changed, with {triangles} triangles");
  }

  static void Drop(World world, ulong id) {
    Native.DebrisGet(world, id, out ByDebris piece).Check();
    Console.WriteLine($"piece {id} has {piece.Voxels} voxels and weighs {piece.Mass:F1} kg");
    piece.Motion.Position.Y -= 0.05;
    Native.DebrisSetMotion(world, id, ref piece.Motion).Check();
  }

  static void Relight(World world, uint index) {
    ByLightState light = world.GetLightState(index);
    Console.WriteLine($"light {index} is {(light.Lit ? "lit" : "out")}, {light.Position.Y:F2} m up");
  }

  static void RunFrames(World world) {
    ByEvents events;
    do {
      events = world.Update(0.001);
      for (uint i = 0; i < events.OutcomeCount; ++i) {
        Console.WriteLine($"command {events.Outcomes[i].Number} removed {events.Outcomes[i].Removed} voxels");
      }
      for (uint i = 0; i < events.DebrisMadeCount; ++i) Drop(world, events.DebrisMade[i]);
      for (uint i = 0; i < events.LightsChangedCount; ++i) Relight(world, events.LightsChanged[i]);
    } while (events.Busy);
  }

  static void Play(World world, Mesher mesher, string save) {
    Native.WorldGetLevel(world, out ByLevel level).Check();
    ByBox bounds = level.Bounds;
    var eye = new ByVec3 { X = (bounds.Min.X + bounds.Max.X) / 2, Y = bounds.Min.Y + 1.6, Z = bounds.Max.Z + 2 };
    world.SetViewers(new ByViewer { Position = eye, Radius = 60 });
    world.Wait();
    Remesh(mesher, eye);

    var ahead = new ByVec3 { Z = -1 };
    ByHit hit = world.CastRay(new ByRay { Origin = eye, Direction = ahead, Range = 100 });
    if (hit.Kind == ByHitKind.Surface) {
      Console.WriteLine($"{Interop.Text(level.Materials[hit.Material].Name)} is {hit.Distance:F2} m ahead");
    }
    world.Submit(ByCommandKind.Shot, new ByCommand { Position = eye, Direction = ahead, Power = 300 });
    RunFrames(world);

    ByBox cut = bounds;
    cut.Min.Y = bounds.Max.Y - 0.5;
    cut.Max.Y = bounds.Max.Y - 0.4;
    world.Submit(ByCommandKind.Carve, new ByCommand { Box = cut });
    RunFrames(world);
    Remesh(mesher, eye);

    using (var state = new State(world)) {
      state.Save(save);
      Native.StateGetInfo(state, out ByStateInfo info).Check();
      Console.WriteLine($"saved {info.Voxels} voxels with the hash {info.Hash:x16}");
    }
  }

  static int Main(string[] arguments) {
    if (arguments.Length != 2) {
      Console.Error.WriteLine("Usage: Breach PACKAGE SAVE");
      return 2;
    }
    CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
    try {
      using (var world = new World(arguments[0], def: new ByWorldDef { Threads = 2 }))
      using (var mesher = new Mesher(world)) {
        Play(world, mesher, arguments[1]);
      }
      return 0;
    } catch (BrickyardException error) {
      Console.Error.WriteLine("Breach: " + error.Message);
      return 1;
    }
  }
}
