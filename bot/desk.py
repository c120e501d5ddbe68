"""Take a job, get it answered in time, and send the reply to the right people."""

import asyncio
import logging
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from fitline.bot.layout import message_for
from fitline.bot.replies import Job, Reply, reply_to
from fitline.bot.workers import Workers
from fitline.core.errors import InputError

log = logging.getLogger(__name__)

PATIENCE = 0.75  # Seconds to wait for an answer before deferring. Discord allows 3.
MOST_JOBS = 300
MOST_JOBS_EACH = 3
_LAST_CALL = 25  # Seconds that a shutdown waits for the replies in flight.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_BUSY = "I'm answering a lot of questions just now. Please ask again in a moment."
_BUSY_WITH_YOU = "I'm still working on your last few questions. Please ask again when they are answered."
_CLOSING = "I'm restarting. Please ask again in a moment."
_SORRY = "Sorry, something went wrong on my side. Please try again."
_NEUTRAL = "Answered in private."


class Desk:
    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.jobs_of: Counter[int] = Counter()
        self.in_flight: set[asyncio.Task[Any]] = set()
        self.uploads = asyncio.Semaphore(1)  # Leaves the other workers to quick questions, and bounds memory.
        self.closing = False

    async def serve(
        self, interaction: discord.Interaction, job: Callable[[], Awaitable[Job]], *, private: bool, large: bool = False
    ) -> None:
        """Answer one interaction. Whatever fails, only this reply is lost."""
        user, task = interaction.user.id, asyncio.current_task()
        assert task
        refusal = self._refusal(user)
        self.jobs_of[user] += 1
        self.in_flight.add(task)
        try:
            if refusal:
                await send(interaction, Reply.notice(refusal), private=True)
            else:
                await self._answer(interaction, self._work(job, large), private)
        except NETWORK_ERRORS as error:
            log.warning("A reply was lost: %s %s", type(error).__name__, getattr(error, "code", ""))
        finally:
            self.jobs_of -= Counter([user])
            self.in_flight.discard(task)

    def _refusal(self, user: int) -> str | None:
        if self.closing:
            return _CLOSING
        if self.jobs_of[user] >= MOST_JOBS_EACH:
            return _BUSY_WITH_YOU
        return _BUSY if len(self.in_flight) >= MOST_JOBS else None

    async def _work(self, job: Callable[[], Awaitable[Job]], large: bool) -> Reply:
        try:
            if not large:
                return await self.workers.run(reply_to, await job())
            async with self.uploads:
                return await self.workers.run(reply_to, await job())
        except InputError as error:
            return Reply.notice(str(error))
        except Exception as error:
            log_failure(error)
            return Reply.notice(_SORRY)

    async def _answer(self, interaction: discord.Interaction, work: Awaitable[Reply], private: bool) -> None:
        working = asyncio.ensure_future(work)
        try:
            # A quick answer needs no placeholder, so a quick error leaves no public trace.
            if not (await asyncio.wait([working], timeout=PATIENCE))[0]:
                await interaction.response.defer(ephemeral=private, thinking=True)
            reply = await working
        finally:
            working.cancel()
        try:
            await _deliver(interaction, reply, private)
        except discord.Forbidden:
            await _deliver(interaction, reply.without_files(), private)

    async def close(self) -> None:
        self.closing = True
        if self.in_flight:
            await asyncio.wait(self.in_flight, timeout=_LAST_CALL)
        self.workers.stop()


async def _deliver(interaction: discord.Interaction, reply: Reply, private: bool) -> None:
    if not interaction.response.is_done():
        await send(interaction, reply, private=private or reply.is_notice)
    elif reply.is_notice and not private:  # A deferral has fixed the placeholder as public.
        await interaction.edit_original_response(content=_NEUTRAL)
        await interaction.followup.send(**message_for(reply), ephemeral=True)
    else:
        message = message_for(reply)
        await interaction.edit_original_response(attachments=message.pop("files", []), **message)


async def send(interaction: discord.Interaction, reply: Reply, *, private: bool) -> None:
    await interaction.response.send_message(**message_for(reply), ephemeral=private)


def log_failure(error: BaseException) -> None:
    """The kind of error and where it arose. Its message is left out, since it may hold a user's data."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s\n%s%s", type(error).__name__, frames, getattr(error, "worker_frames", ""))
