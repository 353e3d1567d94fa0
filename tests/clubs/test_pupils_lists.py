import subprocess
import sys

import pytest
from hypothesis import given, strategies

from tables.clubs.pupils.lists import reader
from tables.clubs.pupils.lists.columns import ListLayout
from tables.clubs.pupils.lists.reader import read_list
from tests.server import ROOT

NAMES = ["Ana Diaz", "Bob Lee", "Zoë O'Brien"]


def lines(pattern, *marks):
    parts = [name.split() for name in NAMES]
    rows = zip(marks or (1, 2, 3), parts, strict=True)
    return "\n".join(pattern.format(n=n, given=g, family=f, name=f"{g} {f}") for n, (g, f) in rows)


@pytest.mark.parametrize(
    "pasted",
    [
        *(
            lines(mark + "{name}")
            for mark in (
                *("{n}.", "{n} ", "{n}. ", "{n})\t", "({n}) ", "{n} - ", "#{n} ", "{n}\t", "{n}"),
                *("1.{n} ", "No. {n} ", "{n}: ", "[{n}] ", "{n}、", "0{n}.\u00a0", "{n}.) "),
                *("● ", "•\t", "\uf0b7\t", "\uf0a7", "- ", "* ", "o\t", "o ", "☐ ", "– ", "- [ ] "),
            )
        ),
        *(lines("{n}. {name}", *marks) for marks in ("abc", "ABC", "xyz", ["i", "ii", "iii"])),
        lines("{n}.\t{name}", "I", "II", "III"),
        lines("{n}) {name}", *"ABC"),
        lines("{n} {name}", *"①②③"),
        lines("{family}, {given}"),
        lines("{n}. {family}, {given}"),
        lines('"{family}, {given}",{given}@example.org'),
        lines("{family}, {given}, 9B"),
        lines("{given}\t{family}"),
        lines("{n};{given};{family};0{n}/02/2012;F"),
        lines("Year 9\t{name}\tPresent"),
        lines("{name}  {given}@example.org  2012-02-0{n}"),
        lines("{name} <{given}@example.org>"),
        lines("| {n} | {name} |"),
        lines("“{name}”"),
        "Surname\tFirst name\n" + lines("{family}\t{given}"),
        "Name,Surname\n" + lines("{given},{family}"),
        "Name,Surname\n" + lines("{name},{family}"),
        "```text\n" + lines("{n}. **{name}**") + "\n```",
        lines("{name}\tLearner"),
        "Name;Vorname\n" + lines("{family};{given}"),
        "Surname, Forename\n" + lines("{family}, {given}"),
        "Student\tStudent name\tParent name\n" + lines("1000{n}\t{name}\tPat {family}"),
        "Maths with Ms Olsen\n\nID,Last Name,First_Name\n" + lines("S100{n},{family},{given}"),
        "sep=;\nName (last, first);Notes\n" + lines('{family}, {given};"two\nlines"'),
        "Name\n" + lines("•\t{name}") + "\nTotal: 3",
        "Ana Diaz, Bob Lee, Zoë O'Brien",
        "Ana Diaz, Bob Lee and Zoë O'Brien",
        "Diaz, Ana; Lee, Bob; O'Brien, Zoë",
        "Ana Diaz <a@example.org>; Bob Lee <b@example.org>; Zoë O'Brien <z@example.org>",
        "Ana Diaz\tBob Lee\nZoë O'Brien\t",
        "\"Ana Diaz\nBob Lee\nZoë O'Brien",
    ],
)
def test_a_list_gives_the_same_names_however_it_is_set_out_and_each_change_is_noted(pasted):
    read = read_list(pasted)
    assert read.names == NAMES
    assert all(line.dropped or line.changes or line.source == line.name for line in read.lines)


def test_what_only_a_program_would_notice_takes_no_note():
    read = read_list("\ufeffAna\u00a0Diaz\r\n\r\n Bob  Lee\u3000\t\r\nZoe\u0308 O’Brien\x0b")
    assert read.names == NAMES
    assert [line.number for line in read.lines] == [1, 3, 4]
    assert not any(line.changes or line.doubts for line in read.lines)
    assert not read.question


@pytest.mark.parametrize(
    "name",
    [
        *("A. Diaz", "J. Smith", "J.R. Smith", "j. smith", "I. Newton", "Li Na", "Xi Chen", "李雷"),
        *("Jimmy Page", "Julia Child", "Mary-Jane d'Arc", "Ola Ø", "Pupil 12", "Vi Nguyen", "May"),
    ],
)
def test_a_name_that_looks_like_something_else_is_left_whole(name):
    assert read_list(f"Cat Wu\n{name}\nDan Po").names == ["Cat Wu", name, "Dan Po"]


def test_initials_that_happen_to_run_in_order_are_kept_and_asked_about():
    read = read_list("A. Diaz\nB. Lee")
    assert read.names == ["A. Diaz", "B. Lee"]
    assert all("kept as an initial" in line.doubts[0] for line in read.lines)
    assert not any(line.doubts for line in read_list("A. Diaz\nJ. Smith").lines)


@pytest.mark.parametrize(
    ("pasted", "name"),
    [("a. Ana Diaz", "Ana Diaz"), ("King, Martin, Jr.", "Martin King Jr."), ("Li, Jr.", "Li Jr.")],
)
def test_one_line_can_be_one_pupil(pasted, name):
    assert read_list(pasted).names == [name]


@pytest.mark.parametrize("line", ["Surname", "NAME:", "Class 9B", "Teacher: Ms Olsen", "12", "---"])
def test_a_line_that_is_no_pupil_is_shown_as_dropped(line):
    read = read_list(f"{line}\nAna\nBob")
    assert read.names == ["Ana", "Bob"]
    assert (read.lines[0].source, bool(read.lines[0].dropped)) == (line, True)


@pytest.mark.parametrize(
    "pasted",
    ["Mr Ng's lot\n1. Ana\n2. Bob\n3. Cat", "Ana (new)", "Jos\ufffd", "Ana and Bob\nCat", "Ana 9B"],
)
def test_an_odd_line_is_kept_with_a_doubt(pasted):
    first = read_list(pasted).lines[0]
    assert (bool(first.doubts), first.dropped) == (True, "")


def test_what_the_list_leaves_open_is_asked_and_can_be_answered_the_other_way():
    columns, comma = "Diaz\tAna\tRed\nLee\tBob\tBlue", "Diaz, Ana"
    assert read_list(columns).question == reader.WHICH_COLUMNS
    assert read_list(columns, ListLayout(is_swapped=True)).names == NAMES[:2]
    assert read_list(columns, ListLayout((1,))).names == ["Ana", "Bob"]
    assert read_list(comma).question == reader.WHICH_ORDER
    assert read_list(comma, ListLayout(is_swapped=True)).names == ["Diaz Ana"]
    assert read_list(comma, ListLayout(is_pupil_per_cell=True)).names == ["Diaz", "Ana"]
    spanish = "García López, Ana María"
    assert read_list(spanish).question == reader.WHETHER_PUPILS
    assert read_list(spanish, ListLayout()).names == ["Ana María García López"]
    assert read_list("First\tLast\nAna\tDiaz").question == ""


def test_two_given_names_under_name_do_not_cost_the_surname():
    assert read_list("Name,Surname\nAna María,García").names == ["Ana María García"]


def test_a_row_with_no_name_under_its_heading_takes_no_other_cell_for_one():
    read = read_list("First name\tSurname\tNotes\nAna\t\tnew\n\t\tleft in May\nBob\tLee\t")
    assert read.names == ["Ana", "Bob Lee"]
    assert "missing" in read.lines[1].doubts[0]


@given(strategies.text(' \t\n\r,;|"1.)aA@●Name', max_size=40), strategies.booleans())
def test_no_text_breaks_the_reader_and_no_line_with_a_letter_goes_unmentioned(text, is_each):
    for layout in (None, ListLayout((1, 7), is_pupil_per_cell=is_each)):
        read = read_list(text, layout)
        assert all(read.names)
        assert read.lines or not any(map(str.isalpha, text))


def test_the_reader_needs_no_django():
    script = f"import sys, {reader.__name__}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("Nome\tApelido\nAna\tSilva", "Ana Silva"),
        ("Efternamn\tFörnamn\nBerg\tEva", "Eva Berg"),
        ("Фамилия\tИмя\nИванова\tАнна", "Анна Иванова"),
        ("Adı\tSoyadı\nAyşe\tKaya", "Ayşe Kaya"),
        ("Apellido paterno\tApellido materno\tNombre(s)\nGarcía\tLópez\tAna", "Ana García López"),
        ("Voornaam\tTussenvoegsel\tAchternaam\nJan\tvan der\tBerg", "Jan van der Berg"),
        ("Voornaam\tTussenvoegsel\tAchternaam\nJan\t\tSmit\nEls\tde\tWit", "Jan Smit"),
        ("Name\tNickname\nAna Diaz\tAnnie", "Ana Diaz"),
        ("Preferred name\tFirst name\tSurname\n\tAna\tDiaz\nBob\tRobert\tLee", "Ana Diaz"),
        ("Student\tTeacher name\nAna Diaz\tMs Olsen\nBob Lee\tMs Olsen", "Ana Diaz"),
        ('"Diaz, Ana" <a@example.org>, "Lee, Bob" <b@example.org>', "Ana Diaz"),
        ("Ana Diaz    F    12/03/2011\nBob Lee     M    01/02/2011", "Ana Diaz"),
        ("مهدی\u200cزاده\u200c", "مهدی\u200cزاده"),
        *(
            (f"{heading}\nAna Diaz", "Ana Diaz")
            for heading in ("Schüler", "ФИО", "名前", "이름", "Candidate name", "Sl. No.", "Team A")
        ),
    ],
)
def test_no_part_of_a_name_is_lost_and_no_heading_becomes_a_pupil(pasted, name):
    first = next(line for line in read_list(pasted).lines if not line.dropped)
    assert (first.name, first.doubts) == (name, ())


def test_a_heading_that_is_not_known_is_asked_about():
    assert read_list("Name\tVezetéknév\nAna\tKiss\nBob\tNagy").question == reader.WHETHER_MORE
    assert read_list("Tanuló\nAna Kiss\nBob Nagy").lines[0].doubts
    assert read_list("Ana Diaz - absent\nBob Lee").lines[0].doubts
