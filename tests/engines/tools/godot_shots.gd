extends SceneTree
## Draws each shot of plan.json to NAME.rgba, and prints what was drawn as one line of JSON.


func _initialize() -> void:
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	var view := SubViewport.new()
	view.size = Vector2i(plan.size.width, plan.size.height)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera := Camera3D.new()
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, 20, 0)
	view.add_child(camera)
	view.add_child(sun)
	root.add_child(view)
	await process_frame

	var facts := {}
	for name: String in plan.shots:
		var shot: Dictionary = plan.shots[name]
		var model := Node3D.new()
		if shot.has("stem"):
			model = load("res://%s.glb" % shot.stem).instantiate()
			model.set_script(load("res://%s.gd" % shot.stem))
			model.playing = false
			for property: String in shot["set"]:
				model.set(property, shot["set"][property])
			camera.look_at_from_position(
					Vector3(shot.from[0], shot.from[1], shot.from[2]), Vector3(0.8, 0.3, 0.5))
		view.add_child(model)
		for frame: int in 3:
			await RenderingServer.frame_post_draw
		var image := view.get_texture().get_image()
		image.convert(Image.FORMAT_RGBA8)
		FileAccess.open("res://%s.rgba" % name, FileAccess.WRITE).store_buffer(image.get_data())
		facts[name] = {"triangles": view.get_render_info(
				Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)}
		for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
			var texture = mesh.get_active_material(0).get_shader_parameter(&"shatter_texture")
			facts[name].unpacked = texture is ImageTexture
		model.free()
	print(JSON.stringify(facts))
	quit()
