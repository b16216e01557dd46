"""What the tests of the lessons share."""

from visualiser.model.space import space_of


def run_of(lesson, data, base=None, **changes):
    settings = lesson.changed(base or lesson.defaults(), changes)
    return lesson.record(space_of(data, settings.get("scaling", "raw")), settings)


def example_of(lesson, name, rival=False, **changes):
    (example,) = (each for each in lesson.examples if each.name == name)
    settings = example.rival[1] if rival else example.settings
    return run_of(lesson, example.data(), **{**settings, **changes})


def rows(table):
    return [table.row(i).cells for i in range(table.length)]


def texts(table):
    return [[cell.text for cell in row] for row in rows(table)]


def fits_its_header(table):
    columns = sum(cell.span for cell in table.header[-1])
    return all(len(row) == columns for row in rows(table))
