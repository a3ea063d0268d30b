## The decoder for a texture that _unpacked() has made.
const UNPACKED_DECODER := """
@DECODER@
"""

## Unpacks the texture once, when the node is ready, and then draws at the cost of a direct one.
@export var unpack: bool = false

var _bytes: PackedByteArray


## The shader and the texture to draw with: those given, unless they are to be unpacked and can be.
func _playback(packed_shader: Shader, packed: Texture2D) -> Array:
	if not unpack or Engine.is_editor_hint():
		return [packed_shader, packed]
	if not packed.has_meta(&"shatter_unpacked"):  # Copies of this node share the work.
		packed.set_meta(&"shatter_unpacked", _unpacked(packed_shader, packed.get_image()))
		_bytes = PackedByteArray()
	set_meta(&"shatter_packed", packed)  # Keeps it in Godot's cache, for the next copy.
	var result: Array = packed.get_meta(&"shatter_unpacked")
	if result.is_empty():
		push_warning("Could not unpack %s, so it plays packed." % packed.resource_path)
		return [packed_shader, packed]
	return result


func _word(address: int) -> int:
	return _bytes.decode_u32(4 * address) & 0xffffff


func _float(bits: int) -> float:
	return PackedInt32Array([bits]).to_byte_array().decode_float(0)


## Three numbers whose bytes are `stride` texels apart.
func _numbers(address: int, stride: int, count: int) -> Vector3i:
	var result := Vector3i.ZERO
	for k: int in range(count - 1, -1, -1):
		var at: int = 4 * (address + k * stride)
		result = result * 256 + Vector3i(_bytes[at], _bytes[at + 1], _bytes[at + 2])
	return result


## A list of the shard table: its address, count, first frame and bits.
func _list(column: int, shard: int) -> Vector4i:
	var count: int = _word(3)
	var at: int = 16 + column * count + shard
	var middle: int = _word(at + count)
	var high: int = _word(at + 2 * count)
	return Vector4i(_word(at) | middle >> 17 << 24, middle & 131071, high & 131071, high >> 17)


func _item(list: Vector4i, frame: int) -> int:
	return _word(list.x + clampi(frame - list.z, 0, list.y - 1))


## Twice the frame of a track's key, plus 1 if free fall follows it.
func _timing(track: Vector4i, key: int) -> int:
	return _word(track.x + key - 4 * _word(6)) if _word(2) & 1 else 2 * (track.z + key)


## The offset and the rotation of a track's key.
func _key(track: Vector4i, key: int) -> Array:
	var stride: int = 4 * _word(6)
	var near: int = 3 if _word(2) & 2 else 2
	var fine: int = 3 if _word(2) & 4 else 2
	var offset := _numbers(track.x + key, stride, near) - Vector3i.ONE * (1 << 8 * near - 1)
	var turn := _numbers(track.x + key + near * stride, stride, fine)
	var s := Vector3(turn - Vector3i.ONE * (1 << 8 * fine - 1)) / ((1 << track.w) - 1)
	var k: float = 2.0 / (1.0 + s.length_squared())
	return [Vector3(offset) * _float(_word(7) << 8), Quaternion(k * s.x, k * s.y, k * s.z, k - 1.0)]


## Two texels for each frame: the offset, and the rotation.
func _track(shard: int, frames: int) -> PackedColorArray:
	var track := _list(4, shard)
	var poses := PackedColorArray()
	var gravity := Vector3(_float(_word(9) << 8), _float(_word(10) << 8), _float(_word(11) << 8))
	for key: int in maxi(track.y - 1, mini(track.y, 1)):
		var next: int = mini(key + 1, track.y - 1)
		var a := _key(track, key)
		var b := _key(track, next)
		var cosine: float = a[1].dot(b[1])
		var e: float = 1.0 - absf(cosine)
		var timing := _timing(track, key)
		var span: float = maxi((_timing(track, next) >> 1) - (timing >> 1), 1)
		var end: int = frames if next == track.y - 1 else _timing(track, next) >> 1
		for frame: int in range(poses.size() >> 1, end):
			var since: float = clampf(frame - (timing >> 1), 0.0, span)
			var t: float = since / span
			var at: Vector3 = a[0].lerp(b[0], t) + gravity * (timing & 1) * since * (since - span) / 2
			var u: float = 2.0 * t - 1.0
			var s: float = t - u * (1.0 - u * u) * e * (5.0 + e * (1.0 + u * u)) / 60.0
			var q: Quaternion = (a[1] * (1.0 - s) + b[1] * (-s if cosine < 0.0 else s)).normalized()
			poses.append(Color(at.x, at.y, at.z))
			poses.append(Color(q.x, q.y, q.z, q.w))
	return poses


## How many frames there are until nothing changes any more.
func _changing_frames(list_count: int) -> int:
	var frames: int = 1
	for shard: int in _word(3):
		var track := _list(4, shard)
		if track.y > 0:
			frames = maxi(frames, (_timing(track, track.y - 1) >> 1) + 1)
		for other: int in list_count:
			var list := _list(7 + 3 * other, shard)
			frames = maxi(frames, list.z + list.y)
	return frames


## A shader and a texture of floats; or nothing, if the image is damaged or would grow too large.
func _unpacked(packed_shader: Shader, image: Image) -> Array:
	if image == null or image.is_compressed() or image.get_width() < 16:
		return []
	image.convert(Image.FORMAT_RGBA8)
	_bytes = image.get_data()
	var sum: int = 257 * image.get_width() + image.get_height()
	for at: int in range(1, 8):
		sum += _word(at)
	if _word(1) != 846595 or _word(2) >> 16 > 2 or sum & 0xffffff != _word(8):
		return []
	var shards: int = _word(3)
	var has_owners: int = _word(2) >> 3 & 1
	var has_scales: int = _word(2) >> 4 & 1
	var frames := _changing_frames(has_owners + has_scales)
	var count: int = shards + _word(12) + shards * frames * (2 + has_owners)
	var row_bits: int = ceili(log(count) / log(4.0))
	if row_bits > 12:
		return []

	var texels := PackedColorArray()
	var tracks: Array[PackedColorArray] = []
	for shard: int in shards:
		var low := _numbers(16 + shard, shards, 3)
		var high := _numbers(16 + 3 * shards + shard, shards, 1)
		var pivot := Color()
		for axis: int in 3:
			pivot[axis] = _float(low[axis] | high[axis] << 24)
		texels.append(pivot)
		tracks.append(_track(shard, frames))
	for crack: int in _word(12):
		texels.append(Color(_word(16 + (7 + 3 * (has_owners + has_scales)) * shards + crack), 0, 0))
	for shard: int in shards:
		var owners := _list(7, shard)
		var scales := _list(7 + 3 * has_owners, shard)
		for frame: int in frames:
			var leader: int = _item(owners, frame) if has_owners else shard
			var size: float = _item(scales, frame) / 32768.0 if has_scales else 1.0
			texels.append(Color(tracks[leader][2 * frame], size))
			texels.append(tracks[leader][2 * frame + 1])
			if has_owners:
				texels.append(texels[leader])
	var rows: int = (count - 1 >> row_bits) + 1
	texels.resize(rows << row_bits)

	var constants := {
		"SHARD_COUNT": shards, "FRAME_COUNT": _word(4), "FPS": _word(5), "STORED_FRAMES": frames,
		"CRACK_COUNT": _word(12), "POSE_TEXELS": 2 + has_owners, "ROW_BITS": row_bits,
	}
	var code: String = packed_shader.code.get_slice("// <decoder>", 0)
	for key: String in constants:
		code += "const int SHATTER_%s = %d;\n" % [key, constants[key]]
	var fast := Shader.new()
	fast.code = code + UNPACKED_DECODER + packed_shader.code.get_slice("// </decoder>", 1)
	var floats := Image.create_from_data(
			1 << row_bits, rows, false, Image.FORMAT_RGBAF, texels.to_byte_array())
	return [fast, ImageTexture.create_from_image(floats)]
