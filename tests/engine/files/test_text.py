import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.files.text import decode

HEADER = "study,year,estimate,se\n" + "Rosenthal et al.,1974,0.03,0.124899959967968\n" * 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(st.text(st.sampled_from("−–±≤µ²üé“”ρ研 ,.01\n"), max_size=200))
def test_unicode_is_never_taken_for_something_else(encoding, text):
    assert decode((HEADER + text).encode(encoding)) == HEADER + text


@pytest.mark.parametrize("rows", [1, 8, 300_000])
def test_a_real_minus_sign_survives_in_a_file_of_any_length(rows):
    text = HEADER + "Jose & Cody,1971,0.14,0.167032930884901\n" * rows + "Claiborn,1969,−0.32,0.2\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("rows", [1, 300_000])
def test_a_windows_file_is_read_to_its_end(rows):
    text = HEADER + "Jose & Cody,1971,0.14,0.167032930884901\n" * rows + "Müller,1969,–0.32,0.2\n"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Иванов Петров Сидоров Кузнецов"),
        ("cp1250", "Dvořák Novák Černý Šťastný Růžička Svoboda"),
        ("cp1252", "Müller García Søren Côté Åberg Peña Jörg Gonçalves"),
        ("cp1253", "Παπαδόπουλος Γεωργίου Νικολάου Οικονόμου"),
        ("gbk", "王伟 李娜 张敏 刘洋 陈静 杨帆"),
    ],
)
def test_names_in_other_code_pages_are_not_garbled(encoding, names):
    text = "study;d;se\n" + "".join(f"{name} 2001;0,62;0,374\n" for name in names.split())
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""
