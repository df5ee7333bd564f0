from harld.cli import main

main()
