extends SceneTree
## Drives the player of staged/staged.tscn at 30 frames a second, and writes what it saw.

var ends: int = 0


func _initialize() -> void:
	var player: Node3D = load("res://staged/staged.tscn").instantiate()
	player.finished.connect(func() -> void: ends += 1)
	root.add_child(player)
	await process_frame
	var seen := {}
	var note := func(what: String, frames: int) -> void:
		for frame: int in frames:
			await process_frame
		seen[what] = [roundi(30.0 * player.time), ends]
	await note.call("waits", 5)
	player.time = -0.5
	player.play()
	await note.call("plays after a delay", 25)
	player.pause()
	await note.call("pauses", 10)
	player.play()
	await note.call("goes on", 10)
	await note.call("ends once", 100)
	player.play()
	await note.call("starts again", 5)
	player.play(player.CLIPS.keys()[1])
	await note.call("loops", 70)
	player.play("rebuild")
	player.seek(0.5)
	await note.call("seeks", 0)
	await note.call("is whole again", 30)
	player.speed = -1.0
	player.play("blast")
	await note.call("runs backwards", 10)
	await note.call("ends at the start", 30)

	seen["needs"] = Array(ResourceLoader.get_dependencies("res://vase/vase.tscn")).map(
			func(entry: String) -> String: return entry.get_file())
	FileAccess.open("res://facts.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
	player.free()
	quit()
