import pytest

from tests.support.discord_helpers import new_bot


@pytest.fixture
def simcord_bot():
    return new_bot()


@pytest.fixture
def channel(simcord_env):
    return simcord_env.create_guild().create_text_channel("study")


@pytest.fixture
def student(simcord_env, channel):
    return simcord_env.guild.add_member(simcord_env.create_user("student"))


@pytest.fixture
def classmate(simcord_env, channel):
    return simcord_env.guild.add_member(simcord_env.create_user("classmate"))
