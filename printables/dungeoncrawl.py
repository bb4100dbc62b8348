"""DungeonCrawl's kit."""

from delvekit.printables.cards import card_pages
from delvekit.printables.characters import character_pages, teams
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.features.pages import guide_part
from delvekit.printables.guide import Contents, guide_pages
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.playtest import playtest_sections
from delvekit.printables.job import Documents, Job, Prints, floor_prints
from delvekit.printables.tokens import template_pages, token_pages
from delvekit.rules.house_rules import house_texts, rulebook_for
from delvekit.rules.parties import Party, load_party_to_print
from delvekit.rules.parties.ready_made import filled_up
from delvekit.rules.rulebook import Rulebook
from delvekit.rules.solitaire import for_solitaire

_REUSED = "**Reuse the first night’s tiles, tokens and cards:** the floor is the same. "
_NEW_TOKENS = (
    "If you changed the scenario or a count, **--since** with the first night’s file prints the few new tokens."
)
_SINCE = "**Only what differs from your earlier kit is here.** Reuse the rest of it."


def prints(job: Job) -> Prints:
    dungeon, printing, options = job.dungeon, job.printing, job.options
    rulebook = rulebook_for(printing.rules)
    if dungeon.settings.solitaire:
        rulebook = for_solitaire(rulebook)
    parties = _parties(job, rulebook)
    texts = [*house_texts(rulebook), *(text for party in parties for text in party.texts)]
    extras, more_pages = _extras(job, rulebook), _further_pages(job)
    if printing.quick:
        # Few kits need these, or the extras, so each is imported when it is asked for.
        from delvekit.printables.quick import quick_documents
        from delvekit.printables.quick.guide import quick_guide_pages

        boards, documents = quick_documents(job, rulebook, parties)
        documents = _printed(documents | job.overlays | extras)
        guide = quick_guide_pages(job, boards, rulebook, job.listings(documents), extras, more_pages)
        return Prints({"guide": guide, **documents}, {}, texts, tuple(extras))

    plan, floor = floor_prints(job)
    if not (job.earlier or dungeon.levels[0].placements):  # a set's own are among its tokens
        extras = {"templates": template_pages(dungeon, options, rulebook), **extras}
    equipped = job.earlier and job.earlier.settings.players >= dungeon.settings.players and job.same_cards
    documents = _printed(
        {
            **floor.documents,
            "tokens": token_pages(
                dungeon, options, rulebook, parties[: len(printing.parties)] if job.earlier else parties, job.earlier
            ),
            "characters": character_pages(dungeon, options, rulebook, parties),
            "cards": [] if equipped else card_pages(dungeon, options, rulebook, parties),
            **job.overlays,
            **extras,
        }
    )
    owned, advice = _owned(job)
    optional = tuple(name for name in documents if name in (*owned, *extras))
    contents = Contents(job.listings(documents), plan, job.fairness, job.commands, more_pages, optional, advice)
    return Prints(
        {"guide": guide_pages(dungeon, options, rulebook, contents), **documents}, floor.files, texts, optional
    )


def _printed(documents: Documents) -> Documents:
    return {name: pages for name, pages in documents.items() if pages}


def _parties(job: Job, rulebook: Rulebook) -> list[Party]:
    own = [load_party_to_print(file, rulebook) for file in job.printing.parties]
    names = [style.name for _, style in teams(own, job.dungeon.settings.players, job.options.theme)]
    return filled_up(own, names) if job.printing.ready_made or job.printing.quick else own


def _owned(job: Job) -> tuple[tuple[str, ...], str]:
    """The documents that the host has already, and what the guide says of them."""
    printing = job.printing
    if job.earlier:
        return () if printing.parties else ("characters",), _SINCE
    if job.in_the_box or job.dungeon.settings.restock_seed is None:
        return job.in_the_box, ""
    personal = printing.parties or printing.rules or printing.ready_made
    return ("tiles",) if personal else ("tiles", "tokens", "cards"), _REUSED + _NEW_TOKENS


def _extras(job: Job, rulebook: Rulebook) -> Documents:
    extras = {}
    if job.printing.bestiary:
        from delvekit.printables.bestiary import bestiary_pages

        extras["bestiary"] = bestiary_pages(job.dungeon, job.options, rulebook)
    if job.printing.goodie_cards:
        from delvekit.printables.extras.goodies import goodie_pages

        extras["goodies"] = goodie_pages(job.options, rulebook)
    if job.printing.props:
        from delvekit.printables.extras.props import prop_pages

        extras["props"] = prop_pages(job.dungeon, job.options)
    return _printed(extras)


def _further_pages(job: Job) -> list[Picture]:
    layout, report = Layout(job.options), job.playtest
    pages = list(guide_part(layout, job.dungeon))
    return pages + (layout.squeezed(lambda page: playtest_sections(page, job.dungeon, report)) if report else [])
