"""Campaigns: names, a journal and a file, over the core."""

from fortune_luck._campaign.campaign import Campaign
from fortune_luck._campaign.entries import Action, CheckRecord, Entry, FortuneRecord, VaneRecord

__all__ = ["Action", "Campaign", "CheckRecord", "Entry", "FortuneRecord", "VaneRecord"]
