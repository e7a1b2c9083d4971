from kartentisch.cli import main

main()
