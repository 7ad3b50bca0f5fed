from anagramadas.commands.main import main

main()
