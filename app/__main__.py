from delvekit.cli import main

main(prog_name="delvekit")
