// Django's JavaScript catalogue defines these before any module runs.
declare function gettext(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, message: string): string;
declare function interpolate(format: string, values: Record<string, string | number>, named: true): string;
