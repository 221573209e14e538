class_name MerelsThinking
extends RefCounted
## Runs whatever has [code]think[/code], such as an analyst or a reviewer, a slice in each frame.


## Await this. It ends once [param thinker] has finished, or has failed.
static func finish(thinker: MerelsObject, slice_ms := 4) -> void:
	while thinker and not thinker.think({ms = slice_ms}) and not MerelsObject.last_error():
		await (Engine.get_main_loop() as SceneTree).process_frame
