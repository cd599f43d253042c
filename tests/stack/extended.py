"""The site's own command, with something added just before it serves."""

from sweeper_site.command_line import main


def serve_with(add):
    from sweeper_site.server import serving as server

    serve = server.serve

    def add_and_serve(*arguments):
        add()
        serve(*arguments)

    server.serve = add_and_serve
    main()
