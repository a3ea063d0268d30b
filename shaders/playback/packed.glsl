// Dense and keyed textures. Each texel is a word of 24 bits, and they are numbered row by row.

struct ShatterBake {
  bool damaged;
  int shardCount;
  int frameCount;
  int fps;
  ivec2 size;
  int rowBits;
  int rowFlip;  // All the bits of a row's number if the upload is upside down, and otherwise none.
  bool srgb;
  int flags;
  int planeStride;
  float positionStep;
};

// A list with an item for each frame from the first on, or for each key.
struct ShatterList {
  int address;
  int count;
  int first;
  int rotationBits;
};

ivec3 shatterTexel(ShatterBake bake, int address) {
  int row = (address >> bake.rowBits) ^ bake.rowFlip;
  return shatterBytes(shatterFetch(ivec2(address & (bake.size.x - 1), row)), bake.srgb);
}

int shatterWord(ShatterBake bake, int address) {
  ivec3 bytes = shatterTexel(bake, address);
  return bytes.x | (bytes.y << 8) | (bytes.z << 16);
}

ShatterBake shatterOpen() {
  ShatterBake bake;
  vec4 marker = shatterFetch(ivec2(0, 0));
  bake.size = shatterSize();
  bake.rowBits = int(log2(float(bake.size.x)) + 0.5);
  bake.rowFlip = marker.y < marker.z ? bake.size.y - 1 : 0;
  bake.srgb = marker.x < 0.36;
  int check = shatterWord(bake, 1);
  bake.flags = shatterWord(bake, 2);
  bake.shardCount = shatterWord(bake, 3);
  bake.frameCount = shatterWord(bake, 4);
  bake.fps = shatterWord(bake, 5);
  int stride = shatterWord(bake, 6);
  int stepBits = shatterWord(bake, 7);
  bake.planeStride = stride * 4;
  bake.positionStep = intBitsToFloat(stepBits << 8);
  int sum = check + bake.flags + bake.shardCount + bake.frameCount + bake.fps + stride + stepBits;
  sum = (sum + bake.size.x * 257 + bake.size.y) & 16777215;
  bake.damaged =
      check != 846595 || sum != shatterWord(bake, 8) || (bake.flags >> 16) != SHATTER_LAYOUT;
  return bake;
}

// The shard at a V of the merged OBJ.
int shatterShard(ShatterBake bake, float v) {
  return int(v * float(bake.shardCount));
}

// The shard table follows the header, with a word for each shard in each of its columns.
int shatterCell(ShatterBake bake, int column, int shard) {
  return 16 + column * bake.shardCount + shard;
}

vec3 shatterPivot(ShatterBake bake, int shard) {
  ivec3 bits = shatterTexel(bake, shatterCell(bake, 0, shard));
  bits = bits | (shatterTexel(bake, shatterCell(bake, 1, shard)) << 8);
  bits = bits | (shatterTexel(bake, shatterCell(bake, 2, shard)) << 16);
  bits = bits | (shatterTexel(bake, shatterCell(bake, 3, shard)) << 24);
  return intBitsToFloat(bits);
}

ShatterList shatterList(ShatterBake bake, int column, int shard) {
  int low = shatterWord(bake, shatterCell(bake, column, shard));
  int middle = shatterWord(bake, shatterCell(bake, column + 1, shard));
  int high = shatterWord(bake, shatterCell(bake, column + 2, shard));
  ShatterList list;
  list.address = low | ((middle >> 17) << 24);
  list.count = middle & 131071;
  list.first = high & 131071;
  list.rotationBits = high >> 17;
  return list;
}

// The address of a frame's item. The first and the last hold for all time before and after.
int shatterItem(ShatterList list, int frame) {
  return list.address + max(0, min(frame - list.first, list.count - 1));
}

// Three signed numbers of two or three bytes each, a plane apart, with the low bytes first.
vec3 shatterNumbers(ShatterBake bake, int address, bool wide) {
  ivec3 value = shatterTexel(bake, address);
  value = value | (shatterTexel(bake, address + bake.planeStride) << 8);
  if (wide) {
    value = value | (shatterTexel(bake, address + 2 * bake.planeStride) << 16);
  }
  return vec3(value) - (wide ? 8388608.0 : 32768.0);
}

vec3 shatterOffset(ShatterBake bake, int address) {
  return shatterNumbers(bake, address, (bake.flags & 2) != 0) * bake.positionStep;
}

vec4 shatterRotation(ShatterBake bake, int address, int bits) {
  int plane = (bake.flags & 2) != 0 ? 3 : 2;
  vec3 s = shatterNumbers(bake, address + plane * bake.planeStride, (bake.flags & 4) != 0);
  return shatterRodrigues(s * (1.0 / float((1 << bits) - 1)));
}

// The words after the shard table: first, for each crack, the frame at which it shows.
int shatterCrackWord(ShatterBake bake, int index) {
  int lists = ((bake.flags >> 3) & 1) + ((bake.flags >> 4) & 1);
  return shatterWord(bake, shatterCell(bake, 7 + 3 * lists, index));
}

// The motion of a shard that is loose, or leads a chunk.
ShatterPose shatterTrack(ShatterBake bake, int shard, float frame) {
  ShatterList track = shatterList(bake, 4, shard);
  int before = shatterItem(track, int(frame));
  int after = shatterItem(track, int(frame) + 1);
  float t = frame - floor(frame);
  vec3 sag = vec3(0.0, 0.0, 0.0);

  if ((bake.flags & 1) != 0) {
    // The plane before the poses has each key's frame, doubled, plus 1 if free fall follows.
    before = track.address;
    after = track.address + track.count - 1;
    for (int i = 0; i < 17 && after - before > 1; i++) {
      int middle = (before + after) >> 1;
      if ((shatterWord(bake, middle - bake.planeStride) >> 1) <= int(frame)) {
        before = middle;
      } else {
        after = middle;
      }
    }
    int key = shatterWord(bake, before - bake.planeStride);
    float span = float(max((shatterWord(bake, after - bake.planeStride) >> 1) - (key >> 1), 1));
    float since = clamp(frame - float(key >> 1), 0.0, span);
    t = since / span;
    if (since == span) {
      before = after;
    }
    if ((key & 1) != 0 && before != after) {
      ivec3 gravity = ivec3(shatterWord(bake, 9), shatterWord(bake, 10), shatterWord(bake, 11));
      sag = intBitsToFloat(gravity << 8) * (0.5 * since * (since - span));
    }
  }

  ShatterPose pose = shatterRestPose();
  pose.pivot = shatterPivot(bake, shard);
  pose.offset = shatterOffset(bake, before);
  pose.rotation = shatterRotation(bake, before, track.rotationBits);
  if (before != after && t > 0.0) {  // A shard that lies still reads one pose.
    pose.offset += (shatterOffset(bake, after) - pose.offset) * t + sag;
    pose.rotation =
        shatterBlend(pose.rotation, shatterRotation(bake, after, track.rotationBits), t);
  }
  return pose;
}

ShatterPose shatterPose(ShatterBake bake, int shard, int crack, float seconds) {
  if (bake.damaged) {
    return shatterRestPose();
  }
  float frame = shatterFrame(seconds, bake.fps, bake.frameCount);
  int next = int(ceil(frame));
  int column = 7;

  // Every shard of a chunk does the same sums on the same track, so no gap opens between them.
  int owner = shard;
  if ((bake.flags & 8) != 0) {
    owner = shatterWord(bake, shatterItem(shatterList(bake, column, shard), next));
    column += 3;
  }
  ShatterPose pose = shatterTrack(bake, owner, frame);
  pose.centre = pose.pivot;

  if ((bake.flags & 16) != 0) {
    ShatterList scales = shatterList(bake, column, shard);
    float start = float(shatterWord(bake, shatterItem(scales, int(frame))));
    float end = float(shatterWord(bake, shatterItem(scales, next)));
    pose.scale = (start + (end - start) * (frame - floor(frame))) / 32768.0;
    if (pose.scale < 1.0 && owner != shard) {
      pose.centre = shatterPivot(bake, shard);
    }
  }
  if ((bake.flags & 32) != 0 && crack >= 0) {
    if (next < shatterCrackWord(bake, crack)) {
      pose.scale = 0.0;
    }
  }
  return pose;
}
