from oyclass.cli import main

main()
