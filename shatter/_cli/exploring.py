"""The command `explore`."""

import json
import signal
import sys
from pathlib import Path

import click

from shatter._cli.commands import POINTS_HELP, TAKES_POINTS, json_option, refuse_strays
from shatter._errors import InvalidInput


@click.command(context_settings=TAKES_POINTS, epilog=POINTS_HELP)
@click.argument("cls", required=False, metavar="[CLASS]")
@click.argument("points", required=False)
@click.option("--labels", metavar="L", help="Start at this labeling, like +-+.")
@click.option("--exercises", metavar="FILE", help="Work these exercises in the page.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option("--site", metavar="DIR", help="Write the page as files for any web host.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For each answer; by default 30.")
@json_option
def explore(
    port: int | None, no_browser: bool, site: str | None, as_json: bool, **arguments: object
) -> int:
    """Drag points in a browser, and watch the labelings change."""
    from shatter._explorer.setting import read_setting
    from shatter._runtime.warnings import gathered

    refuse_strays()
    with gathered() as warnings:
        setting = read_setting(**arguments)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if site is not None:
        from shatter._explorer.site import site_files
        from shatter._runtime.files import as_path, check_folder, write_folder

        if port is not None:
            raise InvalidInput("--site starts no server, so it takes no --port")
        check_folder(folder := as_path("site", site))
        write_folder(folder, (files := site_files(setting)).items())
        index = Path(folder, "index.html")
        text = f"{index}\nPut the folder on a web host; a browser cannot run it from a disk."
        print(json.dumps({"link": str(index), "files": [*files]}) if as_json else text)
        return 0
    import webbrowser
    from threading import Thread

    from shatter._explorer.server import Server

    with (server := Server(setting, port or 0)).sockets as sockets:
        print(json.dumps({"link": server.link}) if as_json else server.link, flush=True)
        print("The explorer runs until you press Ctrl-C.", file=sys.stderr, flush=True)
        if hasattr(signal, "SIGPIPE"):  # which a browser that hangs up would send
            signal.signal(signal.SIGPIPE, signal.SIG_IGN)
        if not no_browser:
            Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
        sockets.serve_forever()
    return 0
