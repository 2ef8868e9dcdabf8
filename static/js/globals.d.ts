// Django's JavaScript catalogue, which every live page loads first.
declare function gettext(text: string): string;
declare function pgettext(context: string, text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(format: string, values: object, named: true): string;
