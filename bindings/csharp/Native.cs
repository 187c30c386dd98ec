// Made by generate.py from brickyard.h, which says what everything means.
using System;
using System.Runtime.InteropServices;

namespace Brickyard {

public enum ByStatus {
  Ok = 0,
  BadInput = 1,
  Damaged = 2,
  SystemError = 3,
  BadHandle = 4,
  InUse = 5,
  NotResident = 6,
  NoFile = 7,
  Incompatible = 8,
  Gone = 9,
  Busy = 10,
}

public enum ByCommandKind {
  Shot = 1,
  Blast = 2,
  Carve = 3,
  Place = 4,
  Discard = 5,
  Settle = 6,
}

public enum ByForm {
  Cube = 0,
  Billboard = 1,
  Fluid = 2,
}

public enum ByLightKind {
  Point = 0,
  Spot = 1,
  Area = 2,
  Sun = 3,
}

public enum ByPropertyKind {
  Bool = 0,
  Number = 1,
  Text = 2,
}

public enum ByHitKind {
  None = 0,
  Surface = 1,
  NotResident = 2,
  Inside = 3,
}

public enum ByShape {
  Box = 0,
  Capsule = 1,
}

public enum ByRest {
  Awake = 0,
  Asleep = 1,
  Undisturbed = 2,
}

public enum ByStance {
  Standing = 0,
  Crouching = 1,
  Sliding = 2,
}

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public unsafe delegate byte ByReadFn(void* context, ulong offset, void* into, ulong length);

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public unsafe delegate byte ByWriteFn(void* context, void* bytes, ulong length);

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public unsafe delegate void ByTaskFn(void* task);

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public unsafe delegate void ByEnqueueFn(void* context, IntPtr run, void* task);

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public unsafe delegate void ByLogFn(void* context, ByStatus status, byte* message);

[StructLayout(LayoutKind.Sequential, Size = 72)]
public unsafe struct ByVec3Array3 {
  ByVec3 first;
  public ByVec3 this[int index] {
    get {
      if ((uint)index >= 3) throw new IndexOutOfRangeException();
      fixed (ByVec3* items = &first) return items[index];
    }
  }
}

[StructLayout(LayoutKind.Sequential, Size = 4096)]
public unsafe struct ByVoxelArray512 {
  ByVoxel first;
  public ByVoxel this[int index] {
    get {
      if ((uint)index >= 512) throw new IndexOutOfRangeException();
      fixed (ByVoxel* items = &first) return items[index];
    }
  }
}

public unsafe struct ByWorld {
  public ulong Id;
}

public unsafe struct ByState {
  public ulong Id;
}

public unsafe struct ByMesher {
  public ulong Id;
}

public unsafe struct ByCharacter {
  public ulong Id;
}

public unsafe struct ByVec3 {
  public double X;
  public double Y;
  public double Z;
}

public unsafe struct ByQuat {
  public double X;
  public double Y;
  public double Z;
  public double W;
}

public unsafe struct ByBox {
  public ByVec3 Min;
  public ByVec3 Max;
}

public unsafe struct ByCell {
  public int X;
  public int Y;
  public int Z;
}

public unsafe struct ByColor {
  public byte R;
  public byte G;
  public byte B;
}

public unsafe struct BySource {
  public byte* Path;
  public void* Bytes;
  public ulong Length;
  public IntPtr Read;
  public void* Context;
  public fixed uint Reserved[4];
}

public unsafe struct ByWorldDef {
  public uint Size;
  public uint Threads;
  public BySource Package;
  public BySource Save;
  public ByState State;
  public ulong ResidentBudget;
  public ulong ChangedBudget;
  public IntPtr Enqueue;
  public IntPtr Log;
  public void* Context;
}

public unsafe struct ByViewer {
  public ByVec3 Position;
  public double Radius;
  public fixed uint Reserved[4];
}

public unsafe struct ByCommand {
  public uint Size;
  public ByCommandKind Kind;
  public ByVec3 Position;
  public ByVec3 Direction;
  public double Power;
  public double Range;
  public double Radius;
  public double Drop;
  public ByBox Box;
  public ulong Debris;
  public ByBox* Occluders;
  public uint OccluderCount;
  public uint Seed;
  public uint Resolution;
  public ushort Material;
  public ByColor Color;
  public Bool Colored;
  public Bool Anchor;
  public fixed byte Reserved[5];
}

public unsafe struct ByRubble {
  public ByCell Brick;
  public ushort Material;
  public ushort Reserved;
  public fixed ulong Cells[8];
}

public unsafe struct ByStrike {
  public ulong Debris;
  public double Absorbed;
  public ByRubble* Rubble;
  public ulong* Splinters;
  public uint RubbleCount;
  public uint SplinterCount;
  public ByCell Entry;
  public fixed uint Reserved[19];
}

public unsafe struct ByOutcome {
  public ulong Number;
  public ByCommand* Command;
  public byte* Message;
  public ulong Removed;
  public ulong Placed;
  public ulong Detached;
  public ByRubble* Rubble;
  public ulong* Pieces;
  public ByStrike* Strikes;
  public uint RubbleCount;
  public uint PieceCount;
  public uint StrikeCount;
  public ByStatus Status;
  public fixed uint Reserved[26];
}

public unsafe struct ByEvents {
  public ByOutcome* Outcomes;
  public ByCell* Dirty;
  public ByCell* Loaded;
  public ByCell* Dropped;
  public ulong* DebrisMade;
  public ulong* DebrisChanged;
  public ulong* DebrisGone;
  public uint* LightsChanged;
  public ulong Commands;
  public uint OutcomeCount;
  public uint DirtyCount;
  public uint LoadedCount;
  public uint DroppedCount;
  public uint DebrisMadeCount;
  public uint DebrisChangedCount;
  public uint DebrisGoneCount;
  public uint LightsChangedCount;
  public uint ErrorCount;
  public Bool Busy;
  public fixed byte Reserved[91];
}

public unsafe struct ByMemory {
  public ulong ResidentChunks;
  public ulong ResidentBytes;
  public ulong ChangedBytes;
  public ulong IndexBytes;
  public ulong DebrisBytes;
  public fixed uint Reserved[10];
}

public unsafe struct ByMaterial {
  public byte* Name;
  public byte* StepSound;
  public byte* HitSound;
  public byte* BreakSound;
  public ByForm Form;
  public float Density;
  public float Strength;
  public float Roughness;
  public float Metalness;
  public float Emission;
  public float Opacity;
  public float RefractiveIndex;
  public ushort TopTexture;
  public ushort SideTexture;
  public ushort BottomTexture;
  public ByColor Color;
  public Bool Indestructible;
  public Bool Anchor;
  public Bool BlocksBlast;
  public Bool Falls;
  public fixed byte Reserved[51];
}

public unsafe struct ByLight {
  public byte* Name;
  public ByVec3 Position;
  public ByQuat Rotation;
  public ByLightKind Kind;
  public float Intensity;
  public float Range;
  public float Angle;
  public float Width;
  public float Depth;
  public ByColor Color;
  public Bool Fitted;
  public fixed uint Reserved[9];
}

public unsafe struct ByProperty {
  public byte* Name;
  public byte* Text;
  public double Number;
  public ByPropertyKind Kind;
  public fixed uint Reserved[3];
}

public unsafe struct ByMarker {
  public byte* Name;
  public ByVec3 Position;
  public ByQuat Rotation;
  public ByVec3 Extent;
  public ByProperty* Properties;
  public uint PropertyCount;
  public fixed uint Reserved[7];
}

public unsafe struct ByLevel {
  public ulong Identity;
  public double VoxelSize;
  public ByBox Bounds;
  public ByMaterial* Materials;
  public ByLight* Lights;
  public ByMarker* Markers;
  public uint MaterialCount;
  public uint LightCount;
  public uint MarkerCount;
  public fixed uint Reserved[17];
}

public unsafe struct ByTextures {
  public byte* Pixels;
  public uint Edge;
  public uint Layers;
  public fixed uint Reserved[8];
}

public unsafe struct ByLightState {
  public ByVec3 Position;
  public ByQuat Rotation;
  public ulong Debris;
  public Bool Lit;
  public fixed byte Reserved[15];
}

public unsafe struct ByHit {
  public ByHitKind Kind;
  public ByCell Voxel;
  public ulong Debris;
  public double Distance;
  public ByVec3 Position;
  public ByVec3 Normal;
  public ushort Material;
  public ushort SurfaceMaterial;
  public ByColor Color;
  public byte Damage;
  public fixed uint Reserved[12];
}

public unsafe struct ByFilter {
  public ulong Debris;
  public uint ChipVoxels;
  public Bool AllDebris;
  public Bool Soft;
  public fixed byte Reserved[18];
}

public unsafe struct ByRay {
  public ByVec3 Origin;
  public ByVec3 Direction;
  public double Range;
  public ByFilter Ignore;
  public fixed uint Reserved[2];
}

public unsafe struct BySweep {
  public uint Size;
  public ByShape Shape;
  public ByBox Box;
  public ByVec3 From;
  public ByVec3 To;
  public double Radius;
  public ByVec3 Motion;
  public ByFilter Ignore;
}

public unsafe struct ByMotion {
  public ByVec3 Position;
  public ByQuat Rotation;
  public ByVec3 Velocity;
  public ByVec3 Spin;
  public ByRest Rest;
  public uint Reserved;
}

public unsafe struct ByDebris {
  public ulong Voxels;
  public ByBox Bounds;
  public ByVec3 CenterOfMass;
  public ByVec3Array3 Inertia;
  public double Mass;
  public ByMotion Motion;
  public fixed uint Reserved[16];
}

public unsafe struct ByHullPoint {
  public ByVec3 Position;
  public uint Hull;
  public uint Reserved;
}

public unsafe struct ByVoxel {
  public ushort Material;
  public ByColor Color;
  public byte Damage;
  public Bool Solid;
  public Bool Anchor;
}

public unsafe struct ByBrick {
  public ByCell At;
  public uint Reserved;
  public fixed ulong Cells[8];
  public ByVoxelArray512 Voxels;
}

public unsafe struct ByVeneer {
  public ByCell Brick;
  public ushort Material;
  public ByColor Color;
  public byte Face;
  public fixed byte Reserved[6];
  public fixed ulong Cells[8];
}

public unsafe struct ByMesherDef {
  public uint Size;
  public Bool LeftHanded;
  public Bool Clockwise;
  public Bool NoOcclusion;
  public byte Reserved;
}

public unsafe struct ByView {
  public uint Size;
  public uint Reserved;
  public ByVec3 Eye;
  public double Detail;
  public double Budget;
}

public unsafe struct ByPatch {
  public ByCell At;
  public int Level;
}

public unsafe struct ByVertex {
  public fixed float Position[3];
  public fixed float Normal[3];
  public fixed float Uv[2];
  public ByColor Color;
  public byte Shade;
  public ushort Material;
  public ushort Texture;
}

public unsafe struct ByMesh {
  public ByPatch Patch;
  public ByVec3 Origin;
  public ByVertex* Vertices;
  public uint* Indices;
  public uint VertexCount;
  public uint IndexCount;
  public uint OpaqueIndexCount;
  public Bool Complete;
  public fixed byte Reserved[59];
}

public unsafe struct ByMeshChanges {
  public ByMesh* Meshes;
  public uint MeshCount;
  public Bool Busy;
  public fixed byte Reserved[19];
}

public unsafe struct ByCharacterDef {
  public uint Size;
  public uint Reserved;
  public ByVec3 Feet;
  public double Width;
  public double Height;
  public double CrouchHeight;
  public double CrawlHeight;
  public double StepHeight;
  public double JumpHeight;
  public double WalkSpeed;
  public double SprintSpeed;
  public double CrouchSpeed;
  public double SlideSpeed;
  public double SlideDrag;
  public double Acceleration;
  public double AirAcceleration;
  public double Gravity;
  public double FallSpeed;
}

public unsafe struct ByCharacterInput {
  public uint Size;
  public Bool Sprint;
  public Bool Crouch;
  public Bool Jump;
  public byte Reserved;
  public double X;
  public double Z;
  public ByFilter Ignore;
}

public unsafe struct ByCharacterPose {
  public ByVec3 Feet;
  public ByVec3 Eye;
  public ByVec3 Velocity;
  public ByBox Box;
  public ByStance Stance;
  public ushort Underfoot;
  public Bool Grounded;
  public fixed byte Reserved[33];
}

public unsafe struct ByStateInfo {
  public ulong Commands;
  public ulong Voxels;
  public ulong Hash;
  public fixed uint Reserved[6];
}

public static unsafe class Native {
  public const int VersionMajor = 1;
  public const int VersionMinor = 0;
  public const int VersionPatch = 0;
  public const int BrickEdge = 8;
  public const int SectionEdge = 32;
  public const int ChunkEdge = 64;
  public const int NoDebris = 0;
  public const int NoMaterial = 65535;
  public const int NoTexture = 65535;

  [DllImport("brickyard", EntryPoint = "by_last_error", CallingConvention = CallingConvention.Cdecl)]
  public static extern byte* LastError();

  [DllImport("brickyard", EntryPoint = "by_version", CallingConvention = CallingConvention.Cdecl)]
  public static extern byte* Version();

  [DllImport("brickyard", EntryPoint = "by_rules_version", CallingConvention = CallingConvention.Cdecl)]
  public static extern uint RulesVersion();

  [DllImport("brickyard", EntryPoint = "by_world_create", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldCreate(ref ByWorldDef def, out ByWorld world);

  [DllImport("brickyard", EntryPoint = "by_world_destroy", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldDestroy(ByWorld world);

  [DllImport("brickyard", EntryPoint = "by_world_set_viewers", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldSetViewers(ByWorld world, ByViewer* viewers, uint count);

  [DllImport("brickyard", EntryPoint = "by_world_set_pins", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldSetPins(ByWorld world, ByBox* pins, uint count);

  [DllImport("brickyard", EntryPoint = "by_world_is_resident", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldIsResident(ByWorld world, ByBox box, out Bool resident);

  [DllImport("brickyard", EntryPoint = "by_world_submit", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldSubmit(ByWorld world, ref ByCommand command, out ulong number);

  [DllImport("brickyard", EntryPoint = "by_world_encode", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldEncode(ByWorld world, ref ByCommand command, IntPtr write, void* context);

  [DllImport("brickyard", EntryPoint = "by_world_submit_bytes", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldSubmitBytes(ByWorld world, void* bytes, ulong length, out ulong number);

  [DllImport("brickyard", EntryPoint = "by_world_update", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldUpdate(ByWorld world, double budget, out ByEvents events);

  [DllImport("brickyard", EntryPoint = "by_world_wait", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldWait(ByWorld world, out ByEvents events);

  [DllImport("brickyard", EntryPoint = "by_world_get_memory", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldGetMemory(ByWorld world, out ByMemory memory);

  [DllImport("brickyard", EntryPoint = "by_world_get_level", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldGetLevel(ByWorld world, out ByLevel level);

  [DllImport("brickyard", EntryPoint = "by_world_get_textures", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldGetTextures(ByWorld world, out ByTextures textures);

  [DllImport("brickyard", EntryPoint = "by_world_get_light_state", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldGetLightState(ByWorld world, uint index, out ByLightState light);

  [DllImport("brickyard", EntryPoint = "by_world_cast_rays", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldCastRays(ByWorld world, ByRay* rays, uint count, ByHit* hits);

  [DllImport("brickyard", EntryPoint = "by_world_test_rays", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldTestRays(ByWorld world, ByRay* rays, uint count, ByHitKind* kinds);

  [DllImport("brickyard", EntryPoint = "by_world_sweep", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldSweep(ByWorld world, ref BySweep sweep, out ByHit hit);

  [DllImport("brickyard", EntryPoint = "by_world_list_debris", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldListDebris(ByWorld world, ulong* ids, uint capacity, out uint count);

  [DllImport("brickyard", EntryPoint = "by_debris_get", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus DebrisGet(ByWorld world, ulong id, out ByDebris debris);

  [DllImport("brickyard", EntryPoint = "by_debris_list_hulls", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus DebrisListHulls(ByWorld world, ulong id, ByHullPoint* points, uint capacity, out uint count);

  [DllImport("brickyard", EntryPoint = "by_debris_set_motion", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus DebrisSetMotion(ByWorld world, ulong id, ref ByMotion motion);

  [DllImport("brickyard", EntryPoint = "by_world_get_voxel", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldGetVoxel(ByWorld world, ulong debris, ByVec3 position, out ByVoxel voxel);

  [DllImport("brickyard", EntryPoint = "by_world_list_bricks", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldListBricks(ByWorld world, ulong debris, ByCell section, ByBrick* bricks, uint capacity, out uint count);

  [DllImport("brickyard", EntryPoint = "by_world_list_veneers", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldListVeneers(ByWorld world, ulong debris, ByCell section, ByVeneer* veneers, uint capacity, out uint count);

  [DllImport("brickyard", EntryPoint = "by_world_list_boxes", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldListBoxes(ByWorld world, ulong debris, ByCell section, ByBox* boxes, uint capacity, out uint count);

  [DllImport("brickyard", EntryPoint = "by_mesher_create", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus MesherCreate(ByWorld world, ref ByMesherDef def, out ByMesher mesher);

  [DllImport("brickyard", EntryPoint = "by_mesher_destroy", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus MesherDestroy(ByMesher mesher);

  [DllImport("brickyard", EntryPoint = "by_mesher_update", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus MesherUpdate(ByMesher mesher, ref ByView view, out ByMeshChanges changes);

  [DllImport("brickyard", EntryPoint = "by_mesher_build", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus MesherBuild(ByMesher mesher, ByPatch patch, out ByMesh mesh);

  [DllImport("brickyard", EntryPoint = "by_mesher_build_debris", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus MesherBuildDebris(ByMesher mesher, ulong id, out ByMesh mesh);

  [DllImport("brickyard", EntryPoint = "by_character_create", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus CharacterCreate(ref ByCharacterDef def, out ByCharacter character);

  [DllImport("brickyard", EntryPoint = "by_character_copy", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus CharacterCopy(ByCharacter character, out ByCharacter copy);

  [DllImport("brickyard", EntryPoint = "by_character_destroy", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus CharacterDestroy(ByCharacter character);

  [DllImport("brickyard", EntryPoint = "by_character_set_motion", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus CharacterSetMotion(ByCharacter character, ByVec3 feet, ByVec3 velocity);

  [DllImport("brickyard", EntryPoint = "by_character_get_pose", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus CharacterGetPose(ByCharacter character, out ByCharacterPose pose);

  [DllImport("brickyard", EntryPoint = "by_character_move", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus CharacterMove(ByCharacter character, ByWorld world, ref ByCharacterInput input, double seconds, out ByCharacterPose pose);

  [DllImport("brickyard", EntryPoint = "by_state_create", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateCreate(ByWorld world, out ByState state);

  [DllImport("brickyard", EntryPoint = "by_state_destroy", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateDestroy(ByState state);

  [DllImport("brickyard", EntryPoint = "by_state_get_info", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateGetInfo(ByState state, out ByStateInfo info);

  [DllImport("brickyard", EntryPoint = "by_state_save", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateSave(ByState state, byte* path);

  [DllImport("brickyard", EntryPoint = "by_state_write", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateWrite(ByState state, IntPtr write, void* context);

  [DllImport("brickyard", EntryPoint = "by_state_write_digest", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateWriteDigest(ByState state, IntPtr write, void* context);

  [DllImport("brickyard", EntryPoint = "by_state_write_repair", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus StateWriteRepair(ByState state, void* digest, ulong length, IntPtr write, void* context);

  [DllImport("brickyard", EntryPoint = "by_world_repair", CallingConvention = CallingConvention.Cdecl)]
  public static extern ByStatus WorldRepair(ByWorld world, void* repair, ulong length);
}

}
