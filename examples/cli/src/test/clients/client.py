"""Drives a server with the official Python client, and prints what it saw as JSON.

Usage: python client.py auto|legacy URL COMMAND...
"""

import json
import os
import sys

import anyio
from mcp import Client, StdioServerParameters
from mcp.types import ElicitRequestParams, ElicitResult


async def main(mode: str, url: str, command: str, *args: str) -> None:
    questions: list[str] = []

    async def answer(context: object, params: ElicitRequestParams) -> ElicitResult:
        questions.append(params.message)
        if len(questions) == 1:
            return ElicitResult(action="decline")
        return ElicitResult(action="accept", content={"approve": True})

    server = StdioServerParameters(command=command, args=[*args], env={**os.environ})
    async with Client(server, mode=mode, elicitation_callback=answer) as client:

        async def call(name: str, **arguments: object) -> object:
            result = await client.call_tool(name, arguments)
            return result.model_dump(mode="json", by_alias=True)

        seen: dict[str, object] = {"questions": questions}
        seen["version"] = client.protocol_version
        seen["tools"] = [tool.name for tool in (await client.list_tools()).tools]
        seen["opened"] = await call("open", url=url)
        seen["image"] = await call("observe", image=True)

        with anyio.CancelScope() as scope:

            async def stop(
                progress: float, total: float | None, message: str | None
            ) -> None:
                scope.cancel()

            steps = [{"tool": "wait", "text": "Never"}, {"tool": "click", "mark": 2}]
            await client.call_tool("steps", {"steps": steps}, progress_callback=stop)
        seen["cancelled"] = scope.cancelled_caught

        seen["declined"] = await call("click", mark=2)
        seen["approved"] = await call("click", mark=2)
    print(json.dumps(seen))


anyio.run(main, *sys.argv[1:])
