class_name MerelsTouchable
extends MerelsObject
## What takes taps, and has a view for a [MerelsBoard] to draw.

## Follows each action, with its events. The view may have changed even if there are none.
signal changed(events: Array)

## Reports that are being delivered, or wait for those that are.
var _reports: Array[Array] = []


func _act(request: Dictionary) -> Array:
	var events: Array = _ask(request, [])
	if last_error():
		return events
	# A listener may act in its turn. The others must still hear of things in order.
	_reports.append(events)
	if _reports.size() == 1:
		while not _reports.is_empty():
			changed.emit(_reports[0])
			_reports.pop_front()
	return events
