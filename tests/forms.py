"""Forms as the site's pages send them."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup

USUAL_MATCH = {"length": "400", "rules": "standard"}


def parsed(page):
    return BeautifulSoup(page.text, "html.parser")


def controls(page, label):
    """The buttons and links that have this label."""
    found = parsed(page).select("button, a")
    return [each for each in found if " ".join(each.get_text().split()) == label]


def form_of(page, label):
    """The method, the address and the fields that the first control with this label sends."""
    here, found = page.wsgi_request.get_full_path(), controls(page, label)
    assert found, f"{here} has no {label!r}"
    button = next((each for each in found if not each.find_parent(class_="tabs")), found[0])
    if button.name == "a":
        return "get", urljoin(here, button["href"]), {}
    document = button.find_parent("html") or button.find_parent("[document]")
    form = (
        document.find(id=button["form"]) if "form" in button.attrs else button.find_parent("form")
    )
    inputs = form.select("input[name], select[name]")
    inputs += document.select(f"input[form='{form.get('id')}']")
    fields = {}
    for each in [*inputs, button]:
        is_unticked = each.get("type") in ("radio", "checkbox") and "checked" not in each.attrs
        if each.get("name") and not is_unticked:
            source = each.select_one("option[selected]") or each.find("option") or each
            ticked = "on" if each.get("type") == "checkbox" else ""
            fields.setdefault(each["name"], []).append(source.get("value", ticked))
    return form.get("method", "get"), urljoin(here, form.get("action", "")), fields
