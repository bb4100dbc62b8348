"""Parties: their files, their figures, and their life from one game to the next."""

from delvekit.rules.parties.file import load_party, load_party_to_print
from delvekit.rules.parties.model import Member, Party

__all__ = ["Member", "Party", "load_party", "load_party_to_print"]
