"""Makes Click's own sentences speak the run's language."""

from click import core, decorators, exceptions, formatting, parser, types

from kartentisch.presentation import language


def translate() -> None:
    # Click asks gettext, which follows environment variables. Changing those instead would
    # also change the language of the browser that we open.
    for module in (core, decorators, exceptions, formatting, parser, types):
        vars(module).update(_=language.template, ngettext=language.plural_template)
