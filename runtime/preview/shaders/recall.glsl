// What the last picture had gathered for the point of the world that a pixel sees now.

// In pixels. It is far outside the picture for a point that was behind the eye.
vec2 last_place(vec3 point) {
  const vec3 from_eye = point - frame.last_eye.xyz, right = frame.last_right.xyz, up = frame.last_up.xyz;
  const float depth = mix(dot(from_eye, frame.last_forward.xyz), 1, frame.last_eye.w);
  const vec2 place = vec2(dot(from_eye, right) / dot(right, right), -dot(from_eye, up) / dot(up, up)) / depth;
  return depth > 0 ? (clamp(place, -2, 2) + 1) / 2 * vec2(frame.size) - 0.5 : vec2(-9);
}

// Of the four pixels around that place, only those count that saw the same face: a surface that a destroyed voxel or
// a moving piece has bared lies a voxel or more behind what they saw. What moves has no history.
Gathered recall(Sight sight, float weight) {
  const Surface surface = sight.surface;
  const bool remembers = pass.sample_index == 0 && frame.history > 0 && sight.solid && !surface.restless;
  const vec3 point = along(sight.ray, remembers ? surface.distance : 0);
  const vec2 place = last_place(point);
  const float tolerance = (surface.behind_pane ? 2 : 0.4) + 0.5 * footprint(surface.distance);
  Gathered sums = Gathered(vec4(0), vec4(0), 0, vec2(0));
  for (int tap = 0; tap < (remembers ? 4 : 0); ++tap) {
    const ivec2 pixel = ivec2(floor(place)) + ivec2(tap & 1, tap >> 1);
    if (any(greaterThanEqual(uvec2(pixel), uvec2(frame.size)))) continue;
    const Guide guide = load_guide(pixel);
    const Ray ray = camera_ray(vec2(pixel), frame.last_eye, frame.last_right, frame.last_up, frame.last_forward);
    if (likeness(surface.normal, guide.normal, along(ray, guide.distance) - point, tolerance) < 0.5) continue;
    const vec2 shares = 1 - abs(place - vec2(pixel));
    const float share = shares.x * shares.y;
    const Indirect light = load_indirect(pixel, history_layer);
    sums.diffuse += vec4(light.diffuse.rgb, light.diffuse.a * light.diffuse.a) * share;
    sums.specular += vec4(light.specular.rgb, light.specular.a * light.specular.a) * share;
    sums.samples += guide.samples * share;
    sums.weight += share;
  }
  if (sums.weight < 0.01) return Gathered(vec4(0), vec4(0), 0, vec2(0));
  // A reflection does not stay on its surface as the eye moves, so the sharper it is, the sooner it is forgotten.
  const vec2 kept = min(sums.samples / sums.weight, min(vec2(far_away, 40 * mirror_roughness(surface)), frame.history));
  return Gathered(sums.diffuse * (kept.x * weight / sums.weight), sums.specular * (kept.y / sums.weight),
                  kept.x * weight, kept);
}
