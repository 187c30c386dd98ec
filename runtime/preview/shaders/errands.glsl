// The paths that a picture's pixels send, in a list for each kind. A card runs 32 or more paths in step and each waits
// for the longest, so one window among the pixels of a wall would slow them all.

layout(binding = errand_counts_binding) ERRANDS_ACCESS buffer Listed { ErrandCounts listed; };
// A list is a layer of the picture's size. Its entries are pixels, as x + 65536 y.
layout(binding = errands_binding, r32ui) uniform ERRANDS_ACCESS uimage2DArray errands;

ivec3 errand_place(uint list, uint rank) { return ivec3(rank % uint(frame.size.x), rank / uint(frame.size.x), list); }
