extends Node3D
## Replays a break. Attach it to an instance of the GLB, and keep it beside the bake's other files.

## Seconds from the first frame to the last.
const DURATION: float = @DURATION@
## Holds the whole playback, so that debris is not culled with the rest pose.
const BOUNDS := AABB(Vector3(@CORNER@), Vector3(@EXTENT@))
## The properties of each imported material that the shader takes over.
const KEPT: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"metallic", &"roughness", &"roughness_texture",
	&"ao_texture", &"normal_enabled", &"normal_texture", &"emission", &"emission_texture",
]

## Whether time advances by itself.
@export var playing: bool = true
## Seconds into the break.
@export var time: float = 0.0

var _materials: Array[ShaderMaterial] = []
var _previous_time: float = 0.0


func _ready() -> void:
	var stem: String = (get_script() as Script).resource_path.trim_suffix(".gd")
	var shader := load(stem + ".gdshader") as Shader
	var texture := load(stem + ".png") as Texture2D
	for node: Node in find_children("*", "MeshInstance3D", true, false):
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
	_previous_time = time


func _process(delta: float) -> void:
	for material: ShaderMaterial in _materials:
		material.set_shader_parameter(&"shatter_time", time)
		material.set_shader_parameter(&"shatter_previous_time", _previous_time)
	_previous_time = time
	if playing:
		time = minf(time + delta, DURATION)
