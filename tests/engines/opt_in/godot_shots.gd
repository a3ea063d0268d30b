@tool
extends Node
## Draws each shot of plan.json to NAME.rgba, in the game or in the editor, and writes facts.json.


func _ready() -> void:
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	var view := _stage(Vector2i(plan.size.width, plan.size.height))
	var facts := {}
	for shot_name: String in plan.shots:
		var shot: Dictionary = plan.shots[shot_name]
		var camera: Camera3D = view.get_node(^"Camera")
		camera.look_at_from_position(_vector(shot.from), _vector(shot.to))
		view.get_node(^"Sun").shadow_enabled = shot.get("shadows", true)
		view.get_node(^"Ground").position.y = shot.get("ground", 0.0) - 0.02
		var models := Node3D.new()
		view.add_child(models)
		for entry: Dictionary in shot.models:
			_add(models, entry)
		for frame: int in 2:
			await get_tree().process_frame
			RenderingServer.force_draw()
		var image := view.get_texture().get_image()
		image.convert(Image.FORMAT_RGBA8)
		FileAccess.open("res://%s.rgba" % shot_name, FileAccess.WRITE).store_buffer(image.get_data())
		facts[shot_name] = _facts(view, models)
		models.free()
	FileAccess.open("res://facts.json", FileAccess.WRITE).store_string(JSON.stringify(facts))
	get_tree().quit()


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _stage(size: Vector2i) -> SubViewport:
	var view := SubViewport.new()
	view.size = size
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.45, 0.45)
	var sun := DirectionalLight3D.new()
	sun.light_energy = 0.5
	sun.rotation_degrees = Vector3(-50, -40, 0)
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 14.0
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(30, 30)
	ground.mesh.material = StandardMaterial3D.new()
	ground.mesh.material.albedo_color = Color(0.5, 0.35, 0.6)
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	var nodes := {"Camera": camera, "Sun": sun, "Ground": ground}
	for key: String in nodes:
		nodes[key].name = key
		view.add_child(nodes[key])
	add_child(view)
	return view


func _mesh_in(node: Node) -> MeshInstance3D:
	return node.find_children("*", "MeshInstance3D", true, false)[0]


func _add(parent: Node3D, entry: Dictionary) -> void:
	var model: Node3D = load(entry.scene).instantiate()
	if entry.get("bare", false):
		var file := model
		model = _mesh_in(file).duplicate()
		file.free()
	if entry.has("script"):
		model.set_script(load(entry.script))
		model.playing = false
	if entry.has("poses"):
		_mesh_in(model).mesh = _posed(_mesh_in(model).mesh, entry.poses)
	if entry.has("opacity"):
		var material: BaseMaterial3D = _mesh_in(model).mesh.surface_get_material(0).duplicate()
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.albedo_color.a = entry.opacity
		_mesh_in(model).set_surface_override_material(0, material)
	for property: String in entry.get("set", {}):
		model.set(property, entry["set"][property])
	model.position = _vector(entry.get("at", [0, 0, 0]))
	parent.add_child(model)
	if entry.get("duplicate", false):
		var original := model
		model = original.duplicate()
		parent.add_child(model)
		original.seek(0.0)
		original.hide()
	if entry.has("clip"):
		model.play(entry.clip)
		model.pause()
	if entry.has("seek"):
		model.seek(entry.seek)


## With the imported materials and no shader of ours. A pose is a pivot, a place and a quaternion.
func _posed(mesh: Mesh, poses: Array) -> ArrayMesh:
	var result := ArrayMesh.new()
	for surface: int in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
		for i: int in arrays[Mesh.ARRAY_VERTEX].size():
			var pose: Array = poses[int(256.0 * arrays[Mesh.ARRAY_TEX_UV2][i].x)]
			var turn := Quaternion(pose[2][0], pose[2][1], pose[2][2], pose[2][3]).normalized()
			var arm: Vector3 = arrays[Mesh.ARRAY_VERTEX][i] - _vector(pose[0])
			arrays[Mesh.ARRAY_VERTEX][i] = _vector(pose[1]) + turn * arm
			arrays[Mesh.ARRAY_NORMAL][i] = turn * arrays[Mesh.ARRAY_NORMAL][i]
			var tangent := turn * Vector3(tangents[4 * i], tangents[4 * i + 1], tangents[4 * i + 2])
			for axis: int in 3:
				tangents[4 * i + axis] = tangent[axis]
		arrays[Mesh.ARRAY_TANGENT] = tangents
		arrays[Mesh.ARRAY_CUSTOM0] = null
		result.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		result.surface_set_material(surface, mesh.surface_get_material(surface))
	return result


func _facts(view: SubViewport, models: Node3D) -> Dictionary:
	var facts := {"triangles": view.get_render_info(
			Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)}
	for mesh: MeshInstance3D in models.find_children("*", "MeshInstance3D", true, false):
		var material := mesh.get_active_material(0) as ShaderMaterial
		facts.overridden = material != null
		facts.unpacked = material and material.get_shader_parameter(&"shatter_texture") is ImageTexture
	return facts
