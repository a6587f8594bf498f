"""The commands `cutline build` and `cutline serve`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace, _SubParsersAction
from functools import partial
from pathlib import Path

from ..paths import DATA, ROOT, SHELL


def add_commands(commands: _SubParsersAction[ArgumentParser]) -> None:
    build = commands.add_parser("build", help="write the site, and the one-file offline copy")
    serve = commands.add_parser("serve", help="build the site, serve it, and rebuild on change")
    for parser in (build, serve):
        add = parser.add_argument
        add("--content", type=Path, default=DATA, metavar="DIR", help="a course of your own")
        add("--out", type=Path, default=Path("dist"), metavar="DIR", help="default: dist")
        add("--no-plots", action="store_true", help="leave out matplotlib, for a smaller site")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes any free port")
    serve.add_argument("--share", action="store_true", help="let others on your network open it")
    build.set_defaults(run=_build)
    serve.set_defaults(run=_serve)


def _rebuild(options: Namespace) -> Path | None:
    from .. import site  # The builder's libraries would slow the start of every other command.

    return site.build(options.content, options.out, plots=not options.no_plots)


def _build(options: Namespace) -> None:
    teachers = _rebuild(options)
    print(f"Wrote the site to {options.out}. cutline-offline.html there is all of it in one file.")
    _name_teachers_copy(teachers)


def _name_teachers_copy(folder: Path | None) -> None:
    if folder:
        print(f"The keys, solutions and class overview are only in {folder}.", flush=True)


def _serve(options: Namespace) -> None:
    from .. import serve

    sources = [options.content, ROOT / "static", SHELL]
    look = partial(serve.stamps, sources, options.out)
    seen = look()
    teachers = _rebuild(options)
    port = serve.start(options.out, options.port, share=options.share).server_port
    print(f"Cutline is at http://127.0.0.1:{port}/ (Ctrl+C stops it)", flush=True)
    if options.share:
        addresses = " or ".join(f"http://{name}:{port}/" for name in serve.network_names())
        print(f"Others on your network can open {addresses}", flush=True)
    _name_teachers_copy(teachers)
    serve.watch(look, seen, partial(_rebuild, options))
