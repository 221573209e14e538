extends Node
## A player of the example server. Give its [member client] to a board once it is seated.

signal seated

const RETRY_MS := 1000

var client: MerelsClient
## What the server last said of the match: its id, this player's side, and any awards.
var table := {}

var _socket := WebSocketPeer.new()
var _url := ""
var _hello := {}
var _has_greeted := false
var _retry_at := 0


## [param hello] has a [code]name[/code], and the [code]match[/code] to join or the
## [code]terms[/code] of a new one.
func join(url: String, hello: Dictionary) -> void:
	_url = url
	_hello = hello


func _process(_delta: float) -> void:
	var now := Time.get_ticks_msec()
	_socket.poll()
	if _url and _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED and now >= _retry_at:
		_retry_at = now + RETRY_MS
		_has_greeted = false
		_socket.connect_to_url(_url)
	if _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return
	if not _has_greeted:
		_has_greeted = true
		_socket.send_text(JSON.stringify(_hello))
		if client:
			client.reconnect()
	while _socket.get_available_packet_count() > 0:
		_hear(_socket.get_packet().get_string_from_utf8(), now)
	for message: Dictionary in client.outgoing(now) if client else []:
		_socket.send_text(JSON.stringify(message))


func _hear(text: String, now: int) -> void:
	for event: Dictionary in JSON.parse_string(text):
		# With these two, a new connection comes back to the same seat.
		if event.kind == "token":
			_hello["token"] = event.token
		elif event.kind == "table":
			table = event
			_hello["match"] = event.id
	if not client and table.get("players"):
		client = MerelsClient.create(table.side)
		seated.emit()
	if client:
		client.receive(text, now)
