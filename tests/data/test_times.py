"""Which column is the time; dates and clock times; units in cells; and summaries."""

from datetime import datetime, timedelta

import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import Problem, fit, loads
from odegui.editing.draft import Draft
from odegui.files.table.reading import parse_table
from odegui.files.table.times import TimeInDoubt
from odegui.model.format.schema import DataTable
from odegui.setup.data.matching import match, matched_in

DECAY = model_of("x' = -k x; x(0) = 1; k = 1")
X = [8, 6.5, 5, 4]


def matched(text, column="x", time=None, model=DECAY):
    return match(model, parse_table(text), DataTable("", match={"x": column}, time=time))


def points(text, column="x", time=None, model=DECAY):
    """They must be the same once the table is stored in a model."""
    [series] = matched(text, column, time, model).compared
    table = parse_table(text)
    [stored] = matched(table.as_text(), table.key_of(table.column(column)), time, model).compared
    assert stored.t.tolist() == series.t.tolist()
    assert stored.values.tolist() == series.values.tolist()
    return series


def beside_x(header, cells, separator=","):
    """`cells` are the rows of the columns before x, parted by |."""
    rows = zip([header, *cells.split("|")], ["x", *X], strict=False)
    return "".join(f"{row}{separator}{x}\n" for row, x in rows)


@pytest.mark.parametrize(
    ("header", "cells", "seconds"),
    [
        ("Time", "14:00:00|14:00:30|14:01:00.5", [0, 30, 60.5]),
        ("Time", "23:59:00|23:59:45|00:00:30|0:01:15", [0, 45, 90, 135]),
        ("Time", "14:00:00:100|14:00:01:350", [0, 1.25]),
        ("Time", "23:30|23:50|0:10", [0, 1200, 2400]),
        ("Time", "23:00:00|24:00:00|25:00:00", [0, 3600, 7200]),
        ("Time", "11:59:00 AM|12:00:00 PM|1:00:00 p.m.", [0, 60, 3660]),
        ("Time", "11:30 PM|12:30 AM|1:30 AM", [0, 3600, 7200]),
        ("Time", "12:40|12:50|1:00|1:10", [0, 600, 1200, 1800]),
        ("Time", "8:00:00|21:00:00|8:00:00", [0, 13 * 3600, 24 * 3600]),
        ("Time", "00:30.0|01:00.0|01:30.5", [30, 60, 90.5]),
        ("Time", "59:30.0|59:50.0|00:10.0", [0, 20, 40]),
        ("Time", "0:00|30:00|1:00:00", [0, 1800, 3600]),
        ("Time (mm:ss)", "0:00|0:30|1:00", [0, 30, 60]),
        ("Time (h:min)", "0:00|0:30|1:00", [0, 1800, 3600]),
        ("Time", "30 s|1 min|1 min 30 s", [30, 60, 90]),
        ("When", "2024-02-28T23:00:00|2024-02-29|2024-03-01T00:00:01", [0, 3600, 90001]),
        ("When", "2024-10-27 02:30+02:00|2024-10-27 02:30+01:00|2024-10-27T02:30Z", [0, 3600, 7200]),
        ("When", "Mon May 6 23:00:00 JST 2024|Tue May 7 01:00:00 JST 2024", [0, 7200]),
        ("When", '"May 6, 2024 2:00 PM"|"May 7, 2024 2:00 AM"', [0, 43200]),
        ("When", "30-Dec-2023|02-Jan-2024", [0, 3 * 86400]),
        ("When", "05/06/2024 14:00|05/06/2024 14:01", [0, 60]),
        ("When", "12/06/2024|13/06/2024", [0, 86400]),
        ("When", "06/12/2024|06/13/2024", [0, 86400]),
        ("When", "01.06.2024|02.06.2024", [0, 86400]),
        ("When", "2024/1/2|2024/1/3", [0, 86400]),
        ("When", "2023-12|2024-01", [0, 31 * 86400]),
        ("日時", "2024年5月6日 23時59分30秒|2024年5月7日 0時00分", [0, 30]),
        ("日時", "2024/5/6(月) 午前11:00|2024/5/6(月) 午後1:00", [0, 7200]),
        ("日付", "平成31年4月30日|令和元年5月1日|R1.5.2", [0, 86400, 172800]),
        ("日付", "５月３１日|６月１日（土）", [0, 86400]),
        ("時刻", "9時|9時30分|午後1時", [0, 1800, 14400]),
        ("時間", "0秒|30秒|1分|1分30秒", [0, 30, 60, 90]),
        ("Date,Time", "2024-05-06,9:00|2024-05-07,9:00|,10:00", [0, 86400, 90000]),
        ("Time,Date", "9:00:00,2024-05-06|9:30:00,2024-05-08", [0, 174600]),
        ("Date,Time", "2024-05-06,23:59|2024-05-06,00:01", [0, 120]),
        ("Year,Month,Day,Hour", "2023,12,31,23|2024,1,1,0|2024,3,1,0", [0, 3600, 3600 + 60 * 86400]),
        ("Hour,Minute", "23,50|0,0|0,10", [0, 600, 1200]),
        ("Date", "45418.5833333333|45418.5836805556", [0, 30]),
        ("Date", "20240131|20240201", [0, 86400]),
        ("Timestamp", "1715000000000|1715000000250", [0, 0.25]),
        ("Timestamp", "25000|25100", [25000, 25100]),
        ("分,秒", "0,30|1,0|1,30", [30, 60, 90]),
    ],
)
def test_dates_and_clock_times(header, cells, seconds):
    assert points(beside_x(header, cells)).t == approx(seconds)


def test_how_two_numbers_are_read_is_told():
    assert matched(beside_x("Time", "9:00|9:05|9:10")).warnings == ["“Time” is read as h:min."]


def test_all_points_may_have_one_time():
    assert points(beside_x("t", "2|2|2")).t.tolist() == [2, 2, 2]


def test_the_newest_row_may_come_first():
    series = points(beside_x("Time", "00:01:00|00:00:00|23:59:00|23:58:00"))
    assert series.t.tolist() == [0, 60, 120, 180]
    assert series.values.tolist() == X[::-1]


FORMATS = ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%d %b %Y %H:%M:%S", "%d/%m/%y %H:%M:%S"]
UNITS = {"": 1, "ms": 1e-3, "min": 60, "h": 3600, "days": 86400, "時間": 3600}


@pytest.mark.parametrize("seed", range(40))
def test_random_dates_are_right_in_the_model_s_unit_or_are_asked_about(seed):
    random = np.random.default_rng(seed)
    seconds = np.cumsum([0, *random.integers(1, 10 ** random.integers(1, 8), 11)]).tolist()
    start = datetime(2019, 1, 1) + timedelta(seconds=random.integers(2e8).item())
    form, unit, separator = random.choice(FORMATS), random.choice(list(UNITS)), random.choice([",", ";", "\t"])
    rows = [f"{start + timedelta(seconds=t):{form}}{separator}{n % 3}.5" for n, t in enumerate(seconds)]
    text, model = "\n".join([f"A{separator}x", *rows]), model_of("x' = 1; x(0) = 0", rest=f'time_unit = "{unit}"')
    ways = [each.title for each in parse_table(text).columns[2:]]
    right = f"A, {'month' if form.startswith('%m') else 'day'} first" if ways else None
    assert points(text, time=right, model=model).t == approx(np.array(seconds) / UNITS[unit], rel=1e-12)


@pytest.mark.parametrize(
    ("cells", "way", "seconds"),
    [
        ("01/06/2024|02/06/2024", "day first", [0, 86400]),
        ("01/06/2024|02/06/2024", "month first", [0, 31 * 86400]),
        ("24/05/06|24/05/07", "year first", [0, 86400]),
        ("0:00|0:30|1:00", "min:s", [0, 30, 60]),
        ("0:00|0:30|1:00", "h:min", [0, 1800, 3600]),
    ],
)
def test_what_can_be_read_in_two_ways_is_asked_about_and_can_be_answered(cells, way, seconds):
    with pytest.raises(TimeInDoubt, match=way):
        matched(beside_x("Time", cells))
    with pytest.raises(Problem, match=way):
        matched(beside_x("Time", cells), time="Time")
    assert points(beside_x("Time", cells), time=way).t.tolist() == seconds


@pytest.mark.parametrize(
    ("header", "cells", "words"),
    [
        ("Time", "14:00:00|14:02:00|14:01:00|14:03:00", "row 4.*goes back"),
        ("Time", "14:00:00|14:61:00|14:02:00|14:03:00", "row 3.*14:61"),
        ("Date", "13/01/2024|01/14/2024", "row 3.*another way"),
        ("Date", "2月28日|3月1日", "years"),
        ("Date", "31-Dec|1-Jan", "years"),
        ("Date", "2024-10-27 02:30 CEST|2024-10-27 02:40 CET", "row 3.*zone"),
        ("Datum,Raum", "6. Mai,20|7. Mai,21", "row 2.*Mai"),
        ("t", "0 s|30|60 s|90 s", "row 3.*not in s"),
    ],
)
def test_a_time_that_cannot_be_read_is_refused_with_its_cause(header, cells, words):
    with pytest.raises(Problem, match=words):
        matched(beside_x(header, cells))


@pytest.mark.parametrize(
    "text",
    [
        beside_x("No.,Lap (s)", "1,0|2,30|3,60"),
        beside_x("t,Period (s)", "0,1.2|30,1.1|60,1.3"),
        beside_x("t,Date", "0,2024-05-06|30,2024-05-06|60,2024-05-06"),
        beside_x("t,Date", "0,2024-05-06|30,2024-05-06|60,2024-05-07"),
        beside_x("Time,Elapsed (s)", "9:00:00,0|9:00:30,30|9:01:00,60"),
        beside_x("Stamp,Room (°C)", "9:00:00,20|9:00:30,21|9:01:00,22"),
        beside_x("Reading,Minutes", "1,0|2,30|3,60"),
        beside_x("Durée,Room", "0,20|30,21|60,19"),
        "x,t,Cup\n8,0,white\n6.5,30,white\n5,60,white\n8,60,Max",
        "Room,x,t\n20,8,0\n21,6.5,30\n22,5,60",
        "Time (s),x,Note\n0,8,still\n30,6.5,stirred for 5 or 6 s\n60,5,still",
    ],
)
def test_the_time_is_found_wherever_it_stands(text):
    assert points(text).t.tolist() == [0, 30, 60]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (beside_x("X", "0|1|2"), 2),
        (beside_x("t,Day length (h)", "0,10|30,11|60,13"), "x"),
        (beside_x("Date,Room", "2024-05-06,20|2024-05-06,20.5|2024-05-06,22"), "x"),
        (beside_x("Frame", "0|5|10"), "x"),
        (beside_x("a,b", "1,0|2,30|3,60"), "x"),
        (beside_x("Room (°C)", "20|20.5|21.5"), "x"),
        ("1,0,8\n2,30,6.5\n3,60,5", 3),
        ("7,0,8\n3,30,6.5\n5,60,5", 3),
        ("6. Mai;20;8\n7. Mai;20,5;6,5\n8. Mai;22;5", 3),
        ("x,t 1,t 2\n8,0,0\n6.5,30,20\n5,60,40", "x"),
        ("x,b\n8,0\n6.5,30\n5,60", "x"),
    ],
)
def test_a_time_in_doubt_is_not_guessed(tmp_path, text, column):
    (path := tmp_path / "a.csv").write_text(text, "utf-8")
    with pytest.raises(Problem, match="--time"):
        fit(DECAY, path, free="k", match={"x": column})


def test_a_first_column_without_a_header_that_counts_in_ones_is_remarked_on():
    assert "counts in ones" in matched("0,8\n1,6.5\n2,5", 2).warnings[0]


def test_a_model_s_own_table_may_take_its_time_by_position():
    def saved(**time):
        (draft := Draft(DECAY.source.text)).set_data({"match": {"x": "x"}, **time}, beside_x("a,b", "1,0|2,30|3,60"))
        return draft.saved_text({})

    assert matched_in(loads(saved(time=0))).compared[0].t.tolist() == [1, 2, 3]
    with pytest.raises(Problem, match="time = 1"):
        loads(saved())


@pytest.mark.parametrize(
    ("text", "column", "unit"),
    [
        ("0s, 8.00C\n30s, 6.50C\n60s, 5.00C", 2, "C"),
        ("t;x\n0;8 °C\n30 s;6,5 °C\n60 s;5 °C", "x", "°C"),
        ("t\tx\n0秒\t８℃\n30秒\t6.5℃\n60秒\t5℃", "x", "℃"),
        ("t,x (m/s²)\n0,8e0 m/s^2\n30,6.5 m/s²\n45,-\n60,5 m/s²", "x", "m/s²"),
        ("Mass,0.5 kg\n2024-05-06,14:00\na,x\n0,8%\n30,6.5%\n60,5%", "x", "%"),
        ("t (s),10 cm,20 cm\n0,1,8\n30,1,6.5\n60,1,5", "20 cm", ""),
    ],
)
def test_a_unit_may_follow_each_number(text, column, unit):
    assert points(text, column).t.tolist() == [0, 30, 60]
    assert points(text, column).values.tolist() == X[:3]
    assert parse_table(text).column(column).heading.unit == unit


@pytest.mark.parametrize("cells", ["950 mV|1.2 V|1.3 V", "950 mV|1.2|1300 mV|1400 mV", "950|1.2k|1300|1400"])
def test_units_that_differ_are_not_mixed(cells):
    with pytest.raises(Problem, match=r"row 3.*1\.2"):
        matched("t,x\n" + "".join(f"{t},{x}\n" for t, x in enumerate(cells.split("|"))))


ROWS = "white,0,8,\nwhite,30,6.5,\nwhite,60,5,\n"


@pytest.mark.parametrize(
    "rows",
    [
        f"{ROWS}Max,60,8,",
        f"{ROWS}Sum,90,19.5,\nMean,30,6.5,\nMin,0,5,",
        f"{ROWS}平均,30,6.5,",
        f"{ROWS}Keskiarvo,30,6.5,",
        f"{ROWS},30,6.5,average",
        f"Max,60,8,\nMin,0,5,\n{ROWS}",
        "Anna,0,8,\nBen,30,6.5,\nMax,60,5,",
        "white,0,8,max\nwhite,30,6.5,\nwhite,60,5,min",
    ],
)
def test_summaries_are_left_out_and_points_are_not(rows):
    assert points(f"Cup,t,x,Note\n{rows}").t.tolist() == [0, 30, 60]


@pytest.mark.parametrize(
    ("header", "cells", "hours"),
    [
        ("Day,Time", "1,09:00|2,10:00|3,11:00", [0, 25, 50]),
        ("Day,Time", "1,09:00|2,09:15|3,08:45", [0, 24.25, 47.75]),
        ("Day,Time", "1,08:00|,20:00|5,08:00|,14:00", [0, 12, 96, 102]),
        ("Day,Time", "1,0:00|1,0:30|2,1:00", [0, 0.5, 25]),
        ("Time,Day no.", "09:00,1|10:00,2|11:00,4", [0, 25, 74]),
        ("Day,When", "Day 1,09:00|Day 2,10:00|Day 4,11:00", [0, 25, 74]),
        ("Day,Time", "Fri,08:00|Fri,14:00|Sat,08:00|Tue,09:00", [0, 6, 24, 97]),
        ("Week,Time", "1,9:00|2,10:00", [0, 169]),
        ("Week,Day,Time", "1,Sat,9:00|1,Sun,10:00|2,Mon,9:00", [0, 25, 48]),
        ("曜日,時刻", "土,9:00|日,10:00|月,11:00", [0, 25, 50]),
        ("Weekday,Hour,Minute", "Mon,9,0|Tue,10,30|Thu,11,0", [0, 25.5, 74]),
        ("Date,Hour", "2024-05-13,9|2024-05-14,10|2024-05-16,11", [0, 25, 74]),
        ("Date,Time", "20240531,09:00|20240601,10:00", [0, 25]),
        ("Year,Month,Day,Time", "2024,2,28,09:00|2024,3,1,10:00", [0, 49]),
        ("Time,AM/PM", "8:00,AM|9:00,AM|10:00,AM|11:00,PM", [0, 1, 2, 15]),
        ("Time,", "11:00,p.m.|12:00,a.m.|12:30,p.m.", [0, 1, 13.5]),
        ("Hour,Minute,AM/PM", "8,0,AM|9,30,AM|10,0,PM", [0, 1.5, 14]),
        ("Day,Time,AM/PM", "Mon,8:00,AM|Tue,9:00,PM", [0, 37]),
        ("Date,Time,AM/PM", "2024-05-13,8:00,AM|2024-05-14,9:00,PM", [0, 37]),
    ],
)
def test_a_clock_is_joined_to_its_day_and_its_half_of_the_day(header, cells, hours):
    assert points(beside_x(header, cells)).t / 3600 == approx(hours)


def test_a_clock_that_is_named_as_the_time_keeps_its_days():
    assert points(beside_x("Day,Time", "1,09:00|2,08:00"), time="Time").t / 3600 == approx([0, 23])


def test_hours_that_have_passed_need_no_day():
    assert points(beside_x("Day,Time (h)", "1,0|1,12|2,24|3,50")).t == approx([0, 12, 24, 50])


def test_a_clock_time_may_be_what_is_measured_each_day():
    assert points("Day,Sunrise\n1,6:10\n2,6:12\n4,6:16\n", "Sunrise").t == approx([1, 2, 4])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Day,Time", "1,0900|2,1000|3,1100"),
        ("Day,Time (h)", "1,9|2,10|3,11"),
        ("Week,Day,Time", "1,Mon,9:00|2,Tue,10:00|3,Wed,11:00"),
        ("Day,Time", "30,09:00|31,10:00|1,11:00"),
        ("Day,Time", "Wed,09:00|Tue,10:00|Mon,11:00"),
        ("Day,Time", "Mon,09:00|Tue,10:00|Holiday,11:00"),
        ("Time,AM/PM", "10:00,PM|11:00,AM|12:00,AM|1:00,PM"),
    ],
)
def test_days_that_leave_the_time_open_are_not_guessed(header, cells):
    with pytest.raises(TimeInDoubt):
        matched(beside_x(header, cells))


IN_MINUTES = loads('time_unit = "min"\nequations = "x\' = -x; x(0) = 1"\n[quantities]\nx = { unit = "m" }')


@pytest.mark.parametrize(
    ("header", "factor"),
    [
        ("Seconds,x", "1/60"),
        ("Hours,x", "60"),
        ("Days,x", "1440"),
        ("millis,x", "1/60000"),
        ("Elapsed seconds,x", "1/60"),
        ("time_hours,x", "60"),
        ("t,cm", "0.01"),
        ("t,Height mm", "0.001"),
        ("t,Centimeters", "0.01"),
    ],
)
def test_a_unit_that_is_the_name_of_its_column_is_compared_too(header, factor):
    [warning] = matched(f"{header}\n0,8\n5,6\n7,5\n", 2, model=IN_MINUTES).warnings
    assert warning.endswith(f"Multiply it by {factor}.")


@pytest.mark.parametrize("header", ["Minutes,Meters", "t,h", "t,dT", "t,Height min"])
def test_a_name_that_is_the_same_unit_or_a_symbol_gets_no_warning(header):
    assert matched(f"{header}\n0,8\n5,6\n7,5\n", 2, model=IN_MINUTES).warnings == []
