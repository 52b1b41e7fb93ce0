export type RecentFolder = { id: string, name: string, place: string };
