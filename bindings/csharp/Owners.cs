// Disposable owners for the handles. Each converts to its handle, so every call of Native takes it.
using System;

namespace Brickyard {

public sealed unsafe class World : IDisposable {
  readonly ByWorld handle;

  /// <summary>The paths, unless they are null, go into the definition. So does its size.</summary>
  public World(string package, string save = null, ByWorldDef def = default(ByWorldDef)) {
    def.Size = (uint)sizeof(ByWorldDef);
    fixed (byte* packagePath = Interop.Utf8(package), savePath = Interop.Utf8(save)) {
      if (package != null) def.Package.Path = packagePath;
      if (save != null) def.Save.Path = savePath;
      Native.WorldCreate(ref def, out handle).Check();
    }
  }
  public static implicit operator ByWorld(World world) => world.handle;
  public void Dispose() => Native.WorldDestroy(handle);

  public void SetViewers(params ByViewer[] viewers) {
    fixed (ByViewer* first = viewers) Native.WorldSetViewers(handle, first, (uint)viewers.Length).Check();
  }

  public ByEvents Update(double seconds) {
    Native.WorldUpdate(handle, seconds, out ByEvents events).Check();
    return events;
  }

  public ByEvents Wait() {
    Native.WorldWait(handle, out ByEvents events).Check();
    return events;
  }

  public ulong Submit(ByCommandKind kind, ByCommand command) {
    command.Size = (uint)sizeof(ByCommand);
    command.Kind = kind;
    Native.WorldSubmit(handle, ref command, out ulong number).Check();
    return number;
  }

  public ByHit CastRay(ByRay ray) {
    ByHit hit;
    Native.WorldCastRays(handle, &ray, 1, &hit).Check();
    return hit;
  }

  public ByHitKind TestRay(ByRay ray) {
    ByHitKind kind;
    Native.WorldTestRays(handle, &ray, 1, &kind).Check();
    return kind;
  }

  public bool IsResident(ByBox box) {
    Bool resident;
    Native.WorldIsResident(handle, box, out resident).Check();
    return resident;
  }

  public ByHit Sweep(BySweep sweep) {
    sweep.Size = (uint)sizeof(BySweep);
    Native.WorldSweep(handle, ref sweep, out ByHit hit).Check();
    return hit;
  }

  public ByLightState GetLightState(uint index) {
    Native.WorldGetLightState(handle, index, out ByLightState light).Check();
    return light;
  }
}

public sealed unsafe class State : IDisposable {
  readonly ByState handle;

  public State(World world) { Native.StateCreate(world, out handle).Check(); }
  public static implicit operator ByState(State state) => state.handle;
  public void Dispose() => Native.StateDestroy(handle);

  public void Save(string path) {
    fixed (byte* utf8 = Interop.Utf8(path)) Native.StateSave(handle, utf8).Check();
  }
}

public sealed unsafe class Mesher : IDisposable {
  readonly ByMesher handle;

  public Mesher(World world, ByMesherDef def = default(ByMesherDef)) {
    def.Size = (uint)sizeof(ByMesherDef);
    Native.MesherCreate(world, ref def, out handle).Check();
  }
  public static implicit operator ByMesher(Mesher mesher) => mesher.handle;
  public void Dispose() => Native.MesherDestroy(handle);

  public ByMeshChanges Update(ByView view) {
    view.Size = (uint)sizeof(ByView);
    Native.MesherUpdate(handle, ref view, out ByMeshChanges changes).Check();
    return changes;
  }
}

public sealed unsafe class Character : IDisposable {
  readonly ByCharacter handle;

  public Character(ByCharacterDef def) {
    def.Size = (uint)sizeof(ByCharacterDef);
    Native.CharacterCreate(ref def, out handle).Check();
  }
  public static implicit operator ByCharacter(Character character) => character.handle;
  public void Dispose() => Native.CharacterDestroy(handle);

  public ByCharacterPose Move(World world, ByCharacterInput input, double seconds) {
    input.Size = (uint)sizeof(ByCharacterInput);
    Native.CharacterMove(handle, world, ref input, seconds, out ByCharacterPose pose).Check();
    return pose;
  }
}

}
