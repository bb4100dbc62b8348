"""The whole map at true scale, across sheets that overlap."""

from delvekit.printables.poster.overview import poster_overview
from delvekit.printables.poster.pages import poster_pages
from delvekit.printables.poster.plan import PosterPlan, plan_poster

__all__ = ["PosterPlan", "plan_poster", "poster_overview", "poster_pages"]
