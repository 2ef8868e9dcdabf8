"""Made-up roster files for the readers' tests."""

import io
import struct
import zipfile
from datetime import date

import xlsxwriter

from competitions.roster_files.files import pasted, unpack
from competitions.roster_files.reader import read

ONEROSTER = {
    "manifest.csv": "propertyName,value\noneroster.version,1.1\n",
    "orgs.csv": "sourcedId,name,type,children\nd,County,district,s1\ns1,Hill,school,\n"
    "s2,Vale,school,\n",
    "academicSessions.csv": "sourcedId,title,type,startDate\nt1,Autumn,term,2001-09-01\n",
    "courses.csv": "sourcedId,title,courseCode\nc1,Number,N1\n",
    "classes.csv": "sourcedId,status,title,grades,classCode,schoolSourcedId,termSourcedIds\n"
    'c1,,Oak,03,O3,s1,"t1,t2"\nc2,,Ash,KG,AK,s1,t1\n',
    "users.csv": "sourcedId,status,orgSourcedIds,role,username,givenName,familyName,grades,"
    "password\n"
    'u1,,"d,s1",student,ana,Ana,Li,03,hunter2\nu2,,s1,student,bo,Bo,Ng,KG,hunter2\n'
    "u3,,s1,teacher,pat,Pat,Ray,,hunter2\nu4,tobedeleted,s1,student,cy,Cy,Oz,03,hunter2\n",
    "enrollments.csv": "sourcedId,status,classSourcedId,userSourcedId,role,endDate\n"
    "e1,,c1,u1,student,\ne2,,c1,u1,student,\ne3,,c2,u1,student,\ne4,,c2,u2,student,\n"
    "e5,,c1,u3,teacher,\ne6,tobedeleted,c1,u2,student,\n",
}
SDS_2 = {
    "orgs.csv": "sourcedId,name,type\ns1,Hill,school\n",
    "courses.csv": "sourcedId,orgSourcedId,title\nk1,s1,Number\n",
    "classes.csv": "sourcedId,orgSourcedId,title\nc1,s1,Oak\nc2,s1,Ash\n",
    "users.csv": "sourcedId,username,givenName,familyName\n"
    "u1,ana@example.org,Ana,Li\nu2,bo@example.org,Bo,Ng\nu3,pat@example.org,Pat,Ray\n"
    "u4,may@example.org,May,Li\n",
    "roles.csv": "userSourcedId,orgSourcedId,role,grade\n"
    "u1,s1,student,3\nu2,s1,student,kg\nu3,s1,teacher,3\n",
    "relationships.csv": "userSourcedId,relationshipUserSourcedId,relationshipRole\nu1,u4,parent\n",
    "enrollments.csv": "classSourcedId,userSourcedId,role\n"
    "c1,u1,student\nc2,u1,student\nc2,u2,student\nc1,u3,teacher\n",
}
SDS_1 = {
    "School.csv": "SIS ID,Name\n7,Hill\n",
    "Section.csv": "SIS ID,School SIS ID,Section Name\n1,7,Oak\n2,7,Ash\n",
    "Student.csv": "SIS ID,School SIS ID,First Name,Last Name,Grade\n11,7,Ana,Li,3\n12,7,Bo,Ng,K\n",
    "StudentEnrollment.csv": "Section SIS ID,SIS ID\n1,11\n2,11\n2,12\n",
    "Teacher.csv": "SIS ID,School SIS ID,First Name,Last Name\n21,7,Pat,Ray\n",
    "TeacherRoster.csv": "Section SIS ID,SIS ID\n1,21\n",
}
CLEVER = {
    "schools.csv": "School_id,School_name\n7,Hill\n",
    "sections.csv": "School_id,Section_id,Teacher_id,Name,Course_name\n7,1,21,Oak,Number\n"
    "7,2,21,,Ash\n",
    "students.csv": "School_id,Student_id,Last_name,First_name,Grade,Contact_name\n"
    "7,11,Li,Ana,3,May Li\n7,11,Li,Ana,3,Jon Li\n7,12,Ng,Bo,Kindergarten,\n",
    "teachers.csv": "School_id,Teacher_id,Last_name,First_name\n7,21,Ray,Pat\n",
    "enrollments.csv": "School_id,Section_id,Student_id\n7,1,11\n7,2,11\n7,2,12\n",
}
APPLE = {
    "locations.csv": "location_id,location_name\n7,Hill\n",
    "courses.csv": "course_id,course_number,course_name,location_id\nk1,1,Number,7\nk2,2,Ash,7\n",
    "classes.csv": "class_id,class_number,course_id,instructor_id\nc1,Oak,k1,21\nc2,,k2,21\n",
    "students.csv": "person_id,first_name,last_name,grade_level,password_policy,location_id\n"
    "11,Ana,Li,3,4,7\n12,Bo,Ng,K,4,7\n",
    "staff.csv": "person_id,first_name,last_name,location_id\n21,Pat,Ray,7\n",
    "rosters.csv": "roster_id,class_id,student_id\n1,c1,11\n2,c2,11\n3,c2,12\n",
}
SETS = {"oneroster": ONEROSTER, "sds-2": SDS_2, "sds-1": SDS_1, "clever": CLEVER, "apple": APPLE}
"""Each has Ana Li, of grade 3, in Oak and Ash, and Bo Ng, of kindergarten, in Ash."""


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def from_files(files, **choices):
    return read(unpack([(name, as_bytes(data)) for name, data in files.items()]), **choices)


def from_file(data, **choices):
    return from_files({"upload": data}, **choices)


def from_text(text, **choices):
    return read(pasted(text), **choices)


def placed(roster):
    return [(pupil.given, pupil.family, pupil.classes) for pupil in roster.pupils]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def xlsx(sheets, finish=lambda sheet: None):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        book.set_properties({"created": date(2001, 1, 1)})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, cells in enumerate(rows):
                sheet.write_row(line, 0, cells)
            finish(sheet)
    return packed.getvalue()


def ods(rows, repeat=1, manifest=""):
    def cell(value):
        if isinstance(value, str):
            opening = '<table:table-cell office:value-type="string">'
            return f"{opening}<text:p>{value}</text:p></table:table-cell>"
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    row = f'<table:table-row table:number-rows-repeated="{repeat}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell, cells))) for cells in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xls(rows):
    """A minimal Excel 97 workbook with one sheet."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(part):
        return record(0x809, struct.pack("<HH12x", 0x600, part))

    def cell(line, at, value):
        if isinstance(value, str):
            head = struct.pack("<4HB", line, at, 0, len(value), 1)
            return record(0x204, head + value.encode("utf-16-le"))
        return record(0x203, struct.pack("<3Hd", line, at, 0, value))

    def book(sheet_at):
        return begin(5) + record(0x85, struct.pack("<I2xBx", sheet_at, 6) + b"Sheet1") + record(10)

    cells = (cell(n, at, value) for n, row in enumerate(rows) for at, value in enumerate(row))
    return compound("Workbook", book(len(book(0))) + begin(16) + b"".join(cells) + record(10))


def compound(name, stream):
    """The container of older Office files, holding one stream of up to 4096 bytes."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(title, kind, child, start, size):
        title = f"{title}\0".encode("utf-16-le")
        links = (free, free, child)
        return struct.pack("<64sHBB3I36xIQ", title, len(title), kind, 1, *links, start, size)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    chain = struct.pack("<10I", 0xFFFFFFFD, end, *range(3, 10), end)
    entries = entry("Root Entry", 5, 1, end, 0) + entry(name, 2, free, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chain.ljust(512, b"\xff") + entries.ljust(512, b"\0")
    return sectors + stream.ljust(4096, b"\0")
