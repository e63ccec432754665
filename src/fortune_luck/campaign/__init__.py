"""Campaigns: named characters, a journal and a file.

Each method of ``Campaign`` pushes an ``Entry``, with the new luck, onto the ``Journal``. ``save``
and ``edit`` write the journal through ``json_store`` or ``sqlite_store``.
"""

from fortune_luck.campaign.campaign import Campaign
from fortune_luck.campaign.entries import Action, CheckRecord, Entry, FortuneRecord, VaneRecord
from fortune_luck.campaign.summary import Summary

__all__ = ["Action", "Campaign", "CheckRecord", "Entry", "FortuneRecord", "Summary", "VaneRecord"]
