"""Who may come in: the host by the printed link, a handed-over device, and phones."""

from contextlib import suppress
from datetime import datetime

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.ui.web import admission, limits
from kartentisch.ui.web.pages.visit import Handler, MenuRoute, Visit, route, to
from kartentisch.ui.wording.problems import because
from kartentisch.vocabulary.language import N_, _


def routes() -> list[Route]:
    return [
        route("/host/{key}", _by_the_link),
        MenuRoute(_key_holders_route("/host", _devices, "GET"), N_("Devices"), _has_key),
        _key_holders_route("/host", _change, "POST"),
        _key_holders_route("/hand-over", _offer, "GET", "POST"),
        route("/hand-over/{key}", _take_over),
    ]


def _has_key(visit: Visit) -> bool:
    return admission.has_key(visit.hub, visit.request)


def _key_holders_route(path: str, handler: Handler, *methods: str) -> Route:
    async def guarded(visit: Visit) -> Response:
        if not _has_key(visit):
            return visit.door(_("That needs the host's own link."), 403)
        return await handler(visit)

    return route(path, guarded, *methods)


async def _by_the_link(visit: Visit) -> Response:
    if not visit.hub.keys.is_key(key := visit.request.path_params["key"]):
        return visit.door(_("That link is not valid. The terminal shows the right one."), 403)
    # The key leaves the address bar at once: the board is on the television for all to read.
    return _admitted(visit, key, to("/"))


async def _devices(visit: Visit) -> Response:
    if "renew" in visit.query:
        return visit.page(
            "question.html",
            title=_("Make a new host link?"),
            details=[
                _("The old link, all handed-over devices and all invitations stop working."),
                _("Phones scan the new code, and have their seats again."),
            ],
            action="/host",
            fields={"renew": "yes"},
            yes=_("New host link"),
            way_back="/host",
        )
    devices = [
        (device, *map(datetime.fromtimestamp, (device.since, device.used)))
        for device in visit.hub.keys.devices
    ]
    facts = {"devices": devices, "told": visit.told(), "network": visit.hub.network}
    return visit.page("host.html", 200, title=_("Devices"), **facts)


async def _change(visit: Visit) -> Response:
    hub, form = visit.hub, visit.form
    if "phones" in form:
        await hub.let_phones_join(form["phones"] == "yes")
        return to("/host")
    if "renew" in form and hub.network:
        await hub.renew_keys()
        told = _("The host's new link: {link}", link=hub.network.host_link(hub.keys.key))
        with suppress(OSError):  # the terminal still shows the old one
            print(told, flush=True)
        return _admitted(visit, hub.keys.key, _telling(visit, told))
    hub.keys.withdraw(form.get("withdraw", ""))
    hub.publish_all()  # which is when a board is checked
    await hub.keys.save()
    return _telling(visit, _("That device is the host no more."))


def _telling(visit: Visit, told: str) -> Response:
    if cause := visit.hub.keys.unsaved:
        unsaved = _("Not saved: {cause}. A restart would undo it.", cause=because(cause))
        told = f"{unsaved} {told}"
    return visit.telling(told, "/host")


async def _offer(visit: Visit) -> Response:
    keys, network = visit.hub.keys, visit.hub.network
    address = network and (network.at_home or network.for_phones)
    if visit.request.method != "POST" or not address:
        keys.withdraw_offer()
        return to("/host")
    link, title = f"{address}/hand-over/{keys.offer()}", _("Be the banker on another device")
    minutes = limits.HAND_OVER_SECONDS // 60
    return visit.page("hand_over.html", title=title, link=link, minutes=minutes)


async def _take_over(visit: Visit) -> Response:
    if visit.is_host:  # trying the link out does not use it up
        return to("/")
    if not visit.hub.keys.is_offered(visit.request.path_params["key"]):
        return visit.notice(_("That code is used up or too old. The host can show a new one."), 403)
    if visit.request.method == "HEAD":  # nor does a scanner that only checks it
        return to("/")
    token = visit.hub.keys.redeem()
    await visit.hub.keys.save()
    return _admitted(visit, token, to("/"))


def _admitted(visit: Visit, credential: str, response: Response) -> Response:
    admission.remember(visit.request, response, admission.host_cookie(visit.hub), credential)
    return response
