extends Node3D
## Replays a break. Attach it to an instance of the GLB, and keep it beside the bake's other files.

## Seconds from the first frame to the last.
const DURATION: float = @DURATION@
## By name, in seconds of the whole bake. "after" is the time to show once a clip is over.
const CLIPS: Dictionary = {@CLIPS@}
## Holds the whole playback, so that debris is not culled with the rest pose.
const BOUNDS := AABB(Vector3(@CORNER@), Vector3(@EXTENT@))
## For each lighter level of detail: how far it strays in metres, and which surface of the main
## mesh each of its own is.
const LODS: Array = @LODS@
## The properties of each imported material that the shader takes over.
const KEPT: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"metallic", &"roughness", &"roughness_texture",
	&"ao_texture", &"normal_enabled", &"normal_texture", &"emission", &"emission_texture",
]

## Whether time advances by itself.
@export var playing: bool = true
## Seconds into the break.
@export var time: float = 0.0
## How far a level of detail may stray, as a share of the view's height. 0 keeps the main mesh.
@export var lod_error: float = 0.001

var _materials: Array[ShaderMaterial] = []
var _previous_time: float = 0.0


## The time that shows a clip this long after its start. A loop goes round; any other holds.
static func clip_time(clip: String, seconds: float) -> float:
	var span: Dictionary = CLIPS[clip]
	if span["loop"] and span["duration"] > 0.0:
		return span["start"] + fposmod(seconds, span["duration"])
	return span["start"] + maxf(seconds, 0.0) if seconds < span["duration"] else span["after"]


func _ready() -> void:
	var stem: String = (get_script() as Script).resource_path.trim_suffix(".gd")
	var playback := _playback(load(stem + ".gdshader"), load(stem + ".png"))
	var shader: Shader = playback[0]
	var texture: Texture2D = playback[1]
	var instances := find_children("*", "MeshInstance3D", true, false)
	for node: Node in instances:
		var instance := node as MeshInstance3D
		instance.custom_aabb = BOUNDS
		for surface: int in instance.mesh.get_surface_count():
			var imported: Material = instance.get_active_material(surface)
			var material := ShaderMaterial.new()
			material.shader = shader
			material.set_shader_parameter(&"shatter_texture", texture)
			for property: StringName in KEPT:
				material.set_shader_parameter(property, imported.get(property))
			instance.set_surface_override_material(surface, material)
			_materials.append(material)
	if lod_error > 0.0 and not instances.is_empty():
		_add_levels(stem.trim_suffix("@VARIANT@"), instances[0])
	_previous_time = time


func _process(delta: float) -> void:
	for material: ShaderMaterial in _materials:
		material.set_shader_parameter(&"shatter_time", time)
		material.set_shader_parameter(&"shatter_previous_time", _previous_time)
	_previous_time = time
	if playing:
		time = minf(time + delta, DURATION)


## Each level takes over where it strays by less than lod_error, through Godot's default lens.
func _add_levels(stem: String, main: MeshInstance3D) -> void:
	var stretch: Vector3 = main.global_basis.get_scale().abs()
	var before := main
	for level: int in LODS.size():
		var file: Node = (load("%s.lod%d.glb" % [stem, level + 1]) as PackedScene).instantiate()
		var lighter := MeshInstance3D.new()
		lighter.mesh = file.find_children("*", "MeshInstance3D", true, false)[0].mesh
		file.free()
		lighter.custom_aabb = BOUNDS
		lighter.transform = main.transform
		lighter.layers = main.layers
		lighter.cast_shadow = main.cast_shadow
		for surface: int in lighter.mesh.get_surface_count():
			var material := main.get_surface_override_material(LODS[level].surfaces[surface])
			lighter.set_surface_override_material(surface, material)

		# Godot measures from the centre of the bounds, and the nearest shard may be at their edge.
		var clear: float = LODS[level].deviation / (2.0 * tan(deg_to_rad(37.5)) * lod_error)
		var from: float = (clear + BOUNDS.size.length() / 2.0) * stretch[stretch.max_axis_index()]
		before.visibility_range_end = maxf(from, before.visibility_range_begin)
		lighter.visibility_range_begin = before.visibility_range_end
		main.add_sibling(lighter)
		before = lighter


@UNPACKING@
