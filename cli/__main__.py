"""`python -m fcq.cli`, for where the `fcq` program is not on PATH."""

from fcq.cli.main import main

if __name__ == "__main__":
    main(prog_name="fcq")
