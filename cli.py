"""Run the command from a checkout: python cli.py --help"""

from anagramadas.commands.main import main

if __name__ == "__main__":
    main()
