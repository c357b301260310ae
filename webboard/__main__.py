from webboard.cli import main

main(prog_name="webboard")
