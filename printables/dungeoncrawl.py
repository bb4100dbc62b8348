"""DungeonCrawl's kit."""

from delvekit.layouts.model import TOKEN_KINDS
from delvekit.printables.cards import card_pages
from delvekit.printables.characters import character_pages
from delvekit.printables.features.pages import guide_part
from delvekit.printables.guide import Contents, guide_pages
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.playtest import playtest_sections
from delvekit.printables.job import Job, Prints, floor_prints, sheets_of
from delvekit.printables.tokens import token_pages
from delvekit.printables.work import Work
from delvekit.rules.house_rules import house_texts, rulebook_for
from delvekit.rules.parties import load_party


def prints(job: Job) -> Prints:
    dungeon, printing, options = job.dungeon, job.printing, job.options
    rulebook = rulebook_for(printing.rules)
    parties = [load_party(file, rulebook) for file in printing.parties]
    plan, floor = floor_prints(job)
    documents = {
        **floor.documents,
        "tokens": token_pages(dungeon, options, rulebook, parties),
        "characters": character_pages(dungeon, options, rulebook, parties),
        "cards": card_pages(dungeon, options, rulebook, parties),
        **job.overlays,
    }
    if printing.bestiary:
        from delvekit.printables.bestiary import bestiary_pages  # few kits need it

        documents["bestiary"] = bestiary_pages(dungeon, options, rulebook)
    sheets = sheets_of(documents)
    extra = guide_part(layout := Layout(options), dungeon)
    if report := job.playtest:
        extra = [*extra, *layout.squeezed(lambda page: playtest_sections(page, dungeon, report))]
    contents = Contents(sheets, plan, job.fairness, job.commands, extra, job.in_the_box)
    texts = [*house_texts(rulebook), *(text for party in parties for text in party.texts)]
    level = dungeon.levels[0]
    tokens = Work(tokens=sum(marker.kind in TOKEN_KINDS for marker in level.markers))
    if plan:
        laying = {"tiles": Work(pieces=len(plan.pieces) + len(plan.doors)), "tokens": tokens}
    else:
        pieces = {piece.label: piece for piece in dungeon.pieces}
        clips = sum(len(pieces[at.label].doorways) - len(at.down) for at in level.placements)
        laying = {"guide": Work(pieces=len(level.placements), clips=clips) + tokens}
    return Prints(
        {"guide": guide_pages(dungeon, options, rulebook, contents), **documents},
        floor.files,
        texts,
        job.in_the_box,
        laying=laying,
    )
