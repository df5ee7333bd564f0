"""The limits on a connection, with a real socket and a short clock."""

import asyncio
import socket

import uvicorn

from harld.serve import connection


async def endless(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})
    for _ in range(400):
        await send({"type": "http.response.body", "body": bytes(2**16), "more_body": True})
    await send({"type": "http.response.body"})


def test_a_client_that_stops_reading_is_cut_off_and_too_many_are_refused(monkeypatch):
    monkeypatch.setattr(connection, "_MAX_SECONDS", 0.3)
    monkeypatch.setattr(connection, "_MAX_CONNECTIONS", 1)
    config = uvicorn.Config(
        endless, http=connection.BoundedProtocol, lifespan="off", log_config=None
    )
    server = uvicorn.Server(config)

    async def scenario(listener):
        serving = asyncio.create_task(server.serve([listener]))
        with socket.create_connection(listener.getsockname()) as stalled:
            stalled.sendall(b"GET / HTTP/1.1\r\nhost: a\r\n\r\n")
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            assert (await reader.read()).startswith(b"HTTP/1.1 503")
            writer.close()
            while server.server_state.connections:
                await asyncio.sleep(0.05)
        server.should_exit = True
        await serving

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(asyncio.wait_for(scenario(listener), 20))
