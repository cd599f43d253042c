from sweeper_site.command_line import main

if __name__ == "__main__":
    main()
