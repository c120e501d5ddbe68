from tests.support.discord_helpers import EXAM_OPTIONS, text_of


async def test_predict_answers_in_public_with_steps(student, channel):
    result = await student.slash(channel, "predict", **EXAM_OPTIONS, x="41")
    assert not result.ephemeral
    assert text_of(result.response).startswith("### Predicted y at x = 41: 62.51")
    assert "69.1 + (−0.5583) · 11.8 = 62.51" in text_of(result.response)


async def test_reverse_puts_its_warning_before_the_steps(student, channel):
    text = text_of((await student.slash(channel, "reverse", **EXAM_OPTIONS | {"r": "0,67"}, y="89")).response)
    assert text.index("61.03") < text.index("not 75.17") < text.index("Standardize y")


async def test_an_error_is_private(student, channel):
    result = await student.slash(channel, "predict", **EXAM_OPTIONS | {"r": "67"}, x="41")
    assert result.ephemeral
    assert "0.67" in text_of(result.response)


async def test_nobody_is_pinged(simcord_env, student, channel):
    result = await student.slash(channel, "predict", **EXAM_OPTIONS, x="41", x_name="@everyone", y_name=student.mention)
    assert "@everyone" not in text_of(result.response).split("Read:")[0]
    assert not result.response.message.mentions
    assert not result.response.message.mention_everyone
