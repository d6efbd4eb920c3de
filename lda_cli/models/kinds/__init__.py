"""One file for each `model.kind`, imported only when it is used. `models/contract.py` says what each offers."""
