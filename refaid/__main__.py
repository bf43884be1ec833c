from refaid.cli import main

main()
