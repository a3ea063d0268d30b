@tool
extends Node3D
## Replays a break. The scene beside this file has it on its root. It also works on an instance of
## the GLB or on its mesh, and a script that extends it need not call it from _ready or _process.

## Sent when a clip that does not loop has played to its end.
signal finished

## Seconds from the first frame to the last.
const DURATION: float = @DURATION@
## By name, in seconds of the whole bake. "after" is the time to show once a clip is over.
const CLIPS: Dictionary = {@CLIPS@}
## Holds the whole playback, so that debris is not culled with the rest pose.
const BOUNDS := AABB(Vector3(@CORNER@), Vector3(@EXTENT@))
## For each lighter level of detail: how far it strays in metres, and which surface of the main
## mesh each of its own is.
const LODS: Array = @LODS@
## For each surface, the opacity that stands for its transmission, which Godot does not import.
const GLASS: Array[float] = [@GLASS@]
## The properties of each imported material that the shader takes over.
const KEPT: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"alpha_scissor_threshold", &"metallic",
	&"metallic_specular", &"metallic_texture", &"metallic_texture_channel", &"roughness",
	&"roughness_texture", &"roughness_texture_channel", &"ao_texture", &"ao_texture_channel",
	&"ao_light_affect", &"normal_enabled", &"normal_texture", &"normal_scale", &"emission",
	&"emission_texture", &"emission_energy_multiplier", &"uv1_scale", &"uv1_offset",
]

## The clip to show. Empty for the whole bake.
@export var current_clip: String = "":
	set(value):
		current_clip = value
		if is_node_ready():
			seek(0.0)
## Whether time advances by itself in the running game.
@export var playing: bool = true
## Seconds into the whole bake. Drag it to look at a moment, or animate it. Below 0 it is a delay.
@export var time: float = 0.0:
	set(value):
		time = value
		_seconds = NAN
		_show(time)
## Below 0 plays backwards.
@export var speed: float = 1.0
## Plays the clip over and over in the editor. It is not saved.
@export var preview: bool = false:
	set(value):
		preview = value
		_preview_seconds = 0.0
		_show(time)
## How far a level of detail may stray, as a share of the view's height. 0 keeps the main mesh.
@export var lod_error: float = 0.001

@export_group("Files")
## The scene names these, so that an export finds them. Left empty, they are loaded from beside
## this script.
@export var shader: Shader
@export var texture: Texture2D
@export var levels: Array[PackedScene] = []
@export_group("")

static var _variants: Dictionary = {}

var _materials: Array[ShaderMaterial] = []
var _previous_time: float = 0.0
var _seconds: float = NAN  # Into the clip; NAN when `time` was set since.
var _has_ended: bool = false
var _preview_seconds: float = 0.0


## The time that shows a clip this long after its start. A loop goes round; any other holds.
static func clip_time(clip: String, seconds: float) -> float:
	var span := _span(clip)
	if span["loop"] and span["duration"] > 0.0:
		return span["start"] + fposmod(seconds, span["duration"])
	return span["start"] + maxf(seconds, 0.0) if seconds < span["duration"] else span["after"]


## Plays a clip from its start. With no name it goes on with the current one, or starts that again
## if it is over.
func play(clip: String = "") -> void:
	if clip != "" and not CLIPS.has(clip):
		push_error('This bake has no clip named "%s". It has: %s.' % [clip, ", ".join(CLIPS.keys())])
		return
	if clip != "":
		current_clip = clip
	if clip != "" or _is_over(_position()):
		seek(_span(current_clip)["duration"] if speed < 0.0 else 0.0)
	playing = true


func pause() -> void:
	playing = false


## Shows the current clip this long after its start.
func seek(seconds: float) -> void:
	_previous_time = clip_time(current_clip, seconds)
	_has_ended = false
	_go_to(seconds)


static func _span(clip: String) -> Dictionary:
	return CLIPS.get(clip, {"start": 0.0, "duration": DURATION, "loop": false, "after": DURATION})


func _position() -> float:
	if not is_nan(_seconds):
		return _seconds
	return maxf(time - CLIPS[current_clip]["start"], 0.0) if CLIPS.has(current_clip) else time


func _is_over(seconds: float) -> bool:
	var span := _span(current_clip)
	return not span["loop"] and (seconds <= 0.0 if speed < 0.0 else seconds >= span["duration"])


func _go_to(seconds: float) -> void:
	time = clip_time(current_clip, seconds)
	_seconds = seconds


# Unlike _ready and _process, this is called for every script in a line of inheritance.
func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE and (_materials.is_empty() or Engine.is_editor_hint()):
		_set_up()
	elif what == NOTIFICATION_INTERNAL_PROCESS:
		_advance(get_process_delta_time())


func _validate_property(property: Dictionary) -> void:
	if property.name == "current_clip":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(CLIPS.keys())
	elif property.name == "time":
		property.hint = PROPERTY_HINT_RANGE
		property.hint_string = "0,%f,0.001,or_less,suffix:s" % DURATION
	elif property.name == "preview":
		property.usage &= ~PROPERTY_USAGE_STORAGE


func _advance(delta: float) -> void:
	var length: float = _span(current_clip)["duration"]
	if Engine.is_editor_hint():
		if preview and length > 0.0:
			_preview_seconds = fposmod(_preview_seconds + speed * delta, length)
			_show(clip_time(current_clip, _preview_seconds))
		return
	if playing:
		var seconds := _position() + speed * delta
		var ends := _is_over(seconds)
		_go_to(clampf(seconds, 0.0, length) if ends else seconds)

		# `playing` stays on at the end, so that setting `time` back plays it again.
		var has_just_ended := ends and not _has_ended
		_has_ended = ends
		if has_just_ended:
			finished.emit()
	_show(time)
	_previous_time = time


func _show(now: float) -> void:
	for material: ShaderMaterial in _materials:
		material.set_shader_parameter(&"shatter_time", now)
		material.set_shader_parameter(&"shatter_previous_time", _previous_time)


## The path of the bake's files without their endings.
func _stem() -> String:
	var script: Script = get_script()
	while script.get_base_script() != null:
		script = script.get_base_script()
	return script.resource_path.trim_suffix(".gd")


## The meshes of the bake at or under a node, and none that a user has put beside them.
func _meshes(node: Node) -> Array[MeshInstance3D]:
	var found: Array[MeshInstance3D] = []
	if node.has_meta(&"shatter_level"):  # It came with duplicate().
		node.free()
		return found
	var mesh: ArrayMesh = node.mesh as ArrayMesh if node is MeshInstance3D else null
	if mesh != null and mesh.get_surface_count() > 0:
		if mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_TEX_UV2:
			found.append(node)
	for child: Node in node.get_children(true):
		if not child.has_method(&"clip_time"):  # Another player looks after its own.
			found.append_array(_meshes(child))
	return found


func _set_up() -> void:
	var playback := _playback(shader if shader else load(_stem() + ".gdshader"),
			texture if texture else load(_stem() + ".png"))
	var instances := _meshes(get_node(^"Model") if shader and has_node(^"Model") else self)
	_materials.clear()
	for instance: MeshInstance3D in instances:
		for surface: int in instance.mesh.get_surface_count():
			var material := _material(instance.get_active_material(surface), surface, playback)
			_materials.append(material)

			# The editor would save what is set on a node, and hide the next bake's materials.
			if Engine.is_editor_hint():
				RenderingServer.instance_set_surface_override_material(
						instance.get_instance(), surface, material.get_rid())
			else:
				instance.set_surface_override_material(surface, material)
		if Engine.is_editor_hint():
			RenderingServer.instance_set_custom_aabb(instance.get_instance(), BOUNDS)
		else:
			instance.custom_aabb = BOUNDS
			instance.material_override = null
			_add_levels(instance)
	_previous_time = time
	_show(time)
	set_process_internal(true)


## A ShaderMaterial is copied as it is: it is the user's own, or ours on a duplicate.
func _material(source: Material, surface: int, playback: Array) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	if source is ShaderMaterial:
		material = source.duplicate()
		if material.get_shader_parameter(&"shatter_texture") == null:
			material.set_shader_parameter(&"shatter_texture", texture if texture else playback[1])
		return material
	var imported: BaseMaterial3D = source if source is BaseMaterial3D else StandardMaterial3D.new()
	var glass: float = GLASS[surface] if surface < GLASS.size() else 1.0
	material.shader = _variant(playback[0], imported, glass < 1.0)
	material.render_priority = imported.render_priority
	material.set_shader_parameter(&"shatter_texture", playback[1])
	for property: StringName in KEPT:
		material.set_shader_parameter(property, imported.get(property))
	if not imported.ao_enabled:
		material.set_shader_parameter(&"ao_texture", null)
	if not imported.emission_enabled:
		material.set_shader_parameter(&"emission_energy_multiplier", 0.0)
	if imported.emission_operator == BaseMaterial3D.EMISSION_OP_MULTIPLY:
		material.set_shader_parameter(&"emission_multiplies", true)
	material.set_shader_parameter(&"glass_opacity", glass)
	return material


## The shader with the switches that a material needs. All players share each such shader.
func _variant(base: Shader, imported: BaseMaterial3D, is_glass: bool) -> Shader:
	var cuts_out := imported.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var switches := {
		"CUT_OUT": cuts_out,
		"BLEND": not cuts_out and (is_glass or imported.transparency != 0),
		"DEPTH_PREPASS": imported.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
		"DOUBLE_SIDED": imported.cull_mode == BaseMaterial3D.CULL_DISABLED,
		"NO_NORMAL_MAP": not imported.normal_enabled,
		"UNLIT": imported.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED,
		"NEAREST": imported.texture_filter % 2 == 0,
		"CLAMP": not imported.texture_repeat,
	}
	var head := ""
	for key: String in switches:
		head += "#define SHATTER_%s\n" % key if switches[key] else ""
	if head == "":
		return base
	var code := head + base.code
	var variant: Shader = _variants[code].get_ref() if _variants.has(code) else null
	if variant == null:
		variant = Shader.new()
		variant.code = code
		_variants[code] = weakref(variant)  # So that it is freed while the renderer still runs.
	return variant


## Each level takes over where it strays by less than lod_error, through Godot's default lens.
func _add_levels(main: MeshInstance3D) -> void:
	var stretch: Vector3 = main.global_basis.get_scale().abs()
	var before := main
	for level: int in LODS.size() if lod_error > 0.0 else 0:
		var scene: PackedScene = levels[level] if level < levels.size() else load(
				"%s.lod%d.glb" % [_stem().trim_suffix("@VARIANT@"), level + 1])
		var file: Node = scene.instantiate()
		var lighter := MeshInstance3D.new()
		lighter.mesh = _meshes(file)[0].mesh
		file.free()
		lighter.set_meta(&"shatter_level", level + 1)
		lighter.custom_aabb = BOUNDS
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
		main.add_child(lighter, false, INTERNAL_MODE_BACK)
		before = lighter


@UNPACKING@
