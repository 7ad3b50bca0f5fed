from anagramadas.commands.main import main

if __name__ == "__main__":  # The server's workers import this file too.
    main()
