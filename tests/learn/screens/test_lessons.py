import pytest

from game.learn.lessons import LESSONS
from game.storage.facts import Fact
from tests.ui.screens import answer


def take_quiz(game, *rightly):
    for number, is_right in enumerate(rightly):
        if number > 0:
            game.click("next")
        answer(game, is_right)


def mazes(quiz):
    return {question.position.trace.maze for question in quiz.questions}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_waits_for_each_right_answer_and_is_finished_by_its_quiz(game, name):
    game.click("learn", name)
    lesson = game.scene
    assert len(lesson.questions) >= 2
    answer(game, rightly=name == "stack")  # That lesson opens with a single button.
    assert lesson.answered == (name == "stack")
    while not lesson.done:
        answer(game, rightly=True)
    assert game.app.facts.of(Fact.LESSON) == {}
    game.click("quiz")
    take_quiz(game, True, False, True, True)
    assert game.app.facts.of(Fact.LESSON) == {name: 3}


def test_a_quiz_is_taken_again_on_other_mazes_and_the_best_score_is_kept(launch):
    game = launch()
    game.click("learn", "queue", "NEW")
    first = mazes(game.scene)
    take_quiz(game, True, False, True, False)
    game.click("again")
    assert not first & mazes(game.scene)
    take_quiz(game, False, False, False, True)
    assert game.scene.score == 1
    game.click("next")
    assert (game.screen, game.scene.name) == ("LessonScreen", "distances")
    assert launch().app.facts.of(Fact.LESSON) == {"queue": 2}


def test_quizzes_that_are_finished_in_two_windows_are_all_kept(launch):
    first, second = launch(), launch()
    for game, name in [(first, "queue"), (second, "back")]:
        game.click("learn", name, "NEW")
        take_quiz(game, True, False, True, False)
    first.app.database.flush()
    assert first.app.facts.of(Fact.LESSON) == {"queue": 2, "back": 2}


def test_lessons_that_were_finished_before_there_were_quizzes_stay_finished(game):
    released = ["queue", "distances", "order", "back", "stack", "no route"]
    assert list(LESSONS)[:6] == released
    for name in released:
        game.app.facts.keep(Fact.LESSON, name, None)
    game.click("learn", "back", "NEW")
    take_quiz(game, False, False, False, False)
    assert sorted(game.app.facts.of(Fact.LESSON)) == sorted(released)


def test_a_slip_onto_a_wall_is_no_answer_and_a_question_has_one_try(game):
    game.click("learn", "queue", "NEW")
    quiz, pixel = game.scene, game.scene.view.board.camera.pixel
    game.click_at(pixel((0, 0)))
    assert (quiz.answers, game.status()) == ([], "(0,0) is a wall.")
    answer(game, rightly=False)
    game.click_at(pixel(quiz.questions[0].answer))
    assert (len(quiz.answers), quiz.score) == (1, 0)


def test_a_quiz_can_be_passed_with_a_gamepad(game):
    game.click("learn", "back", "NEW")
    quiz = game.scene
    for question in quiz.questions:
        down, right = (wanted - now for wanted, now in zip(question.answer, quiz.cursor, strict=True))
        game.pad(
            *["DPAD_DOWN"] * down, *["DPAD_UP"] * -down, *["DPAD_RIGHT"] * right, *["DPAD_LEFT"] * -right
        )
        game.pad("A", "A")
    assert game.app.facts.of(Fact.LESSON) == {"back": 4}


def test_a_number_of_two_digits_can_be_typed(game):
    game.click("learn", "mud", "NEW")
    quiz = game.scene
    quiz.questions[0] = next(
        question for seed in range(99) if (question := quiz.lesson.quiz(seed)[0]).answer == 12
    )
    game.press("1", "2")
    assert quiz.answers == [12]


def test_the_last_lesson_and_the_overview_lead_to_writing_the_program(game):
    game.click("learn", list(LESSONS)[-1], "NEW")
    take_quiz(game, True, True, True, True)
    game.click("next")
    assert game.screen == "CheckProgram"
    game.press("escape")
    game.click("check")
    assert game.screen == "CheckProgram"
